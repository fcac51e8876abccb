import { isJsonObject, type JsonObject, parsedOrAsItIs } from "@detour/core";
import { createParser } from "eventsource-parser";

const EVENT_STREAM = /^\s*(data|event|error|id|retry)?:/;

/** The events of a reply, if it is a stream. */
export function eventsIn(text: string): JsonObject[] | undefined {
  if (!EVENT_STREAM.test(text)) return undefined;
  const events: JsonObject[] = [];
  const add = (event: unknown) => isJsonObject(event) && events.push(event);
  const parser = createParser({
    onEvent({ event, data }) {
      const value = data === "[DONE]" ? { done: true } : parsedOrAsItIs(data);
      const isBare = event === "error" && !(isJsonObject(value) && value.error);
      add(isBare ? { error: value } : value);
    },
    // Older builds of llama.cpp send an error in a field of that name.
    onError: ({ field, value = "" }) => field === "error" && add({ error: parsedOrAsItIs(value) }),
  });
  parser.feed(`${text}\n\n`);
  return events;
}
