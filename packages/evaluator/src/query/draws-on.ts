import type { QueryTask, Transcript } from "@detour/core";
import { evidenceOf } from "./evidence.ts";
import { figuresIn } from "./figures.ts";
import { groundingOf } from "./grounding.ts";
import type { Lookup } from "./relevance.ts";

/** What a query may ask of the weather, and a temperature does not answer. */
const ASPECTS = [/\bwind|风/i, /humid|湿度/i];

/** Whether an answer takes something from these results, and speaks of what the query asks. */
export function drawsOn(
  answer: string,
  lookups: Lookup[],
  { query }: QueryTask,
  transcript: Transcript,
): boolean {
  const results = new Map(
    lookups.map(({ message, result }) => [message, JSON.stringify({ result })]),
  );
  const { cited, unsupported } = groundingOf(
    answer,
    evidenceOf({
      ...transcript,
      events: transcript.events.filter(
        (event) => event.type === "call" && results.has(event.message),
      ),
      messages: transcript.messages.map((message, at) => {
        const content = results.get(at);
        return content === undefined ? message : { ...message, content };
      }),
    }),
  );
  // "Rain" fits many days, and a train has its number on all. The figures tell which day is meant.
  const isDaily = lookups.every(({ tool }) => /^(weather|travel)_/.test(tool));
  const telling = figuresIn(answer).filter(({ measure }) =>
    ["temperature", "price"].includes(measure),
  );
  const isOfOtherDay =
    isDaily && telling.length > 0 && telling.every(({ text }) => unsupported.includes(text));
  const asked = lookups.some(({ tool }) => tool.startsWith("weather_"))
    ? ASPECTS.filter((words) => words.test(query))
    : [];
  return (
    cited > 0 && !isOfOtherDay && (asked.length === 0 || asked.some((words) => words.test(answer)))
  );
}
