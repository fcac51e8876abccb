import {
  type Conversation,
  canonicalJson,
  type JsonObject,
  type Message,
  parsedOrAsItIs,
} from "@detour/core";
import { eventsIn } from "../endpoint/events-in.ts";
import { objectOf, objectsIn, textOf } from "./api.ts";
import { APIS, type ApiName } from "./apis.ts";
import { plainReply, readRequest } from "./read-request.ts";

/** What a server sent, whole or as a stream of events, and the tokens that it counted. */
export function readRawReply(api: ApiName, text: string) {
  const events = eventsIn(text);
  const reply = events ? APIS[api].gather(events) : objectOf(parsedOrAsItIs(text));
  return { reply, usage: APIS[api].usage(reply) };
}

/** Frameworks spell a reply anew when they send it back, and may drop its thoughts. */
const gistOf = (message: Message) =>
  message.role === "assistant"
    ? canonicalJson([
        message.content?.trim() ?? "",
        message.tool_calls?.map((call) => call.function.name) ?? [],
      ])
    : canonicalJson(message);

/** The conversations that someone else's requests and their replies add up to. */
export class Overheard {
  conversations: Conversation[] = [];
  /** What a host of the Responses API has stored, by the ids that later requests name it by. */
  readonly #stored = new Map<string, JsonObject[]>();

  /** A request that goes on from a conversation takes its place. Any other starts a new one. */
  add(api: ApiName, request: JsonObject, reply: JsonObject): void {
    const answer = plainReply(APIS[api].read(reply).message);
    const whole = api === "responses" ? this.#withStored(request, reply) : request;
    const { messages: history, tools } = readRequest(api, whole);
    const messages = [...history, answer];
    const gists = messages.map(gistOf);
    const goesOn = (earlier: Conversation) =>
      canonicalJson(earlier.tools) === canonicalJson(tools) &&
      earlier.messages.every((message, at) => gistOf(message) === gists[at]);
    this.conversations = [...this.conversations.filter((it) => !goesOn(it)), { messages, tools }];
  }

  #withStored(request: JsonObject, { id, output }: JsonObject): JsonObject {
    const { input: given, previous_response_id: previous } = request;
    const items: JsonObject[] =
      typeof given === "string" ? [{ role: "user", content: given }] : objectsIn(given);
    const input = [
      ...(previous ? (this.#stored.get(textOf(previous)) ?? []) : []),
      ...items.flatMap((item): JsonObject[] =>
        item.type === "item_reference" ? (this.#stored.get(textOf(item.id)) ?? []) : [item],
      ),
    ];
    for (const item of objectsIn(output)) this.#stored.set(textOf(item.id), [item]);
    this.#stored.set(textOf(id), [...input, ...objectsIn(output)]);
    return { ...request, input };
  }
}
