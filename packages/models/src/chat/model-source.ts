import { InputError, keepSecretsIn, parseInput, toJson } from "@detour/core";
import { meteredTurn } from "../cost/meter.ts";
import { ROLES } from "../endpoint/advisor.ts";
import type { EndpointOptions } from "../endpoint/endpoint.ts";
import type { EndpointSettings } from "../endpoint/endpoint-settings.ts";
import { hostAt } from "../hosts/known-hosts.ts";
import { AiSdkModel, isLanguageModel } from "./ai-sdk-model.ts";
import { createChatModel } from "./chat-model.ts";
import type { Model } from "./model.ts";
import { type ModelSettings, modelSettingsSchema, withTemperature } from "./model-settings.ts";
import { readTurn } from "./read-turn.ts";
import { refuseClashes } from "./refuse-clashes.ts";
import { asItCame } from "./thoughts.ts";

/** A server's settings, or a model of your own. */
export type ModelSource = ModelSettings | Model;

/** A model that is ready for requests, and has to be closed. */
export type OpenModel = Model & { settings?: ModelSettings; close(): Promise<void> };

export function isModel(source: unknown): source is Model {
  return typeof source === "object" && source !== null && "complete" in source;
}

/** Checks a model that a user gave as `place`. One on a server gets `temperature` by default. */
export function readModel(given: unknown, place: string, temperature?: number): ModelSource {
  if (isLanguageModel(given)) return new AiSdkModel(given);
  if (!isModel(given)) {
    const settings = parseInput(modelSettingsSchema, given, place);
    refuseClashes(
      settings,
      ROLES.find((role) => role === place),
    );
    return withTemperature(settings, temperature);
  }
  if (typeof given.name === "string" && typeof given.complete === "function") return given;
  throw new InputError(`${place}: a model of your own needs a name and complete(request).`);
}

/** Connects to a server, or guards Detour against what a user's model gives and changes. */
export function openModel(source: ModelSource, options?: EndpointOptions): OpenModel {
  const { extraBody = {} } = modelIdentity(source);
  keepSecretsIn("extraBody", JSON.stringify(extraBody));
  if (!isModel(source)) return createChatModel(source, options);
  if (source instanceof AiSdkModel) return source.open(options ?? {});
  return {
    name: source.name,
    async complete({ messages, tools, ...rest }) {
      await options?.pace?.();
      const request = { ...structuredClone({ messages: messages.map(asItCame), tools }), ...rest };
      const ask = async () => readTurn(toJson(await source.complete(request)));
      return meteredTurn(options?.meter, source.name, ask);
    },
    // Whoever made it closes it.
    close: async () => {},
  };
}

/** Whether a model's costs are sure to stay unknown: it has no prices, and its host names none. */
export function lacksPrices(source: ModelSource): boolean {
  if (isModel(source) || source.prices || source.recordings?.mode === "replay") return false;
  const host = hostAt(source.baseUrl);
  return host !== undefined && !host.namesCosts;
}

export const nameOfModel = (source: ModelSource) => (isModel(source) ? source.name : source.model);

/** A model as plain data, for another machine. */
export function sendableModel(source: ModelSource): ModelSettings {
  if (isModel(source)) {
    throw new InputError(
      `Workers cannot be sent code, such as the model ${source.name}. Run it without redis.`,
    );
  }
  if (!source.recordings) return source;
  throw new InputError("Recordings lie on one machine's disk. Record and replay without --redis.");
}

/** A server's address without its port, which may change between starts. */
export function serverOf({ baseUrl }: EndpointSettings): string {
  const { hostname, pathname, search } = new URL(baseUrl);
  return hostname + pathname.replace(/\/$/, "") + search;
}

/** What decides a model's replies. Keys, prices, retries, streaming and recordings do not. */
export function modelIdentity(source: ModelSource) {
  if (source instanceof AiSdkModel) {
    const { temperature, maxTokens, providerOptions: extraBody } = source.given;
    const server = source.model.provider;
    return { kind: "model", name: source.name, server, temperature, maxTokens, extraBody };
  }
  if (isModel(source)) return { kind: "model", name: source.name };
  const { model: name, temperature, maxTokens, toolProtocol = "native", extraBody } = source;
  const server = serverOf(source);
  const sampling = { temperature, maxTokens, reasoningEffort: source.reasoningEffort };
  const api = source.api === "chat" ? undefined : source.api;
  return { kind: "model", name, server, api, ...sampling, toolProtocol, extraBody };
}
