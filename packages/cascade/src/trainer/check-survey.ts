import { InputError, sum } from "@detour/core";
import type { TrainingSettings } from "../recipe/config.ts";
import type { Survey } from "./protocol.ts";

/** Training on more than this many times the episodes' own tokens is waste. */
const MAX_REPETITION = 1.2;

/** Refuses a model that a run could not use, and says what its episodes cost in tokens. */
export function checkSurvey(
  survey: Survey,
  { policy, server }: TrainingSettings,
  domains: readonly string[] = [],
) {
  if (!survey.servable) {
    throw new InputError(
      `${policy.template ?? policy.model}: its tool calls cannot be read. Detour reads JSON, and ` +
        "the XML of Qwen3.5, in <tool_call> tags. Set policy.template to tools, which teaches it those.",
    );
  }
  if (!survey.cacheable && server.engine !== "vllm") {
    throw new InputError(
      `${policy.model}: has layers that the built-in server cannot cache. Set server.engine to vllm.`,
    );
  }
  const episodes = survey.sampleLengths;
  const lengths = episodes.flat();
  const longest = Math.max(...lengths);
  const ofDomain = (at: number) => (domains[at] ? ` of ${domains[at]}` : "");
  if (longest > survey.contextLength) {
    throw new InputError(
      `An episode${ofDomain(episodes.findIndex((it) => it.includes(longest)))} has ${longest} tokens, and the limit is ${survey.contextLength}. ` +
        "Raise policy.maxLength, or use a model with a longer context.",
    );
  }
  const reply = Math.max(...survey.replyLengths);
  const cutOff =
    `A reply in an episode${ofDomain(survey.replyLengths.indexOf(reply))} has ${reply} tokens, and the ` +
    `policy would be cut off at ${policy.maxTokens}. Raise policy.maxTokens.`;
  const repetition = sum(lengths) / sum(episodes.map((samples) => Math.max(...samples)));
  const cure =
    policy.history === "template"
      ? "Leave policy.history out, or name a policy.template that keeps earlier turns as they were."
      : "Set policy.template to tools, or to a template that closes each reply with an end token.";
  const waste =
    `The chat template splits an episode into ${Math.round(lengths.length / episodes.length)} ` +
    `sequences, with ${repetition.toFixed(1)} times the episode's own tokens. ${cure}`;
  return {
    meanTokens: Math.round(sum(lengths) / episodes.length),
    longest,
    warnings: [
      ...(repetition > MAX_REPETITION ? [waste] : []),
      ...(reply > policy.maxTokens ? [cutOff] : []),
    ],
  };
}
