import { expect, it } from "vitest";
import { particularsOf, sameParticulars } from "./particulars.ts";

const agree = (a: string, b: string) => sameParticulars(particularsOf(a), particularsOf(b));

it.each([
  ["Paris to Rome", "Rome to Paris"],
  ["a bus from san jose to san diego", "a bus to san jose from san diego"],
  ["fly New York to Los Angeles", "fly Los Angeles to New York"],
  ["从北京到上海的高铁", "从上海到北京的高铁"],
  ["Oslo to Rome by train", "Bern to Rome by train"],
  ["weather in riga", "weather in oslo"],
  ["book the Hilton downtown", "book the Marriott downtown"],
  ["a table for 2", "a table for four"],
  ["a taxi on Monday", "a taxi tomorrow"],
  ["a room with breakfast", "a room without breakfast"],
])("keeps %s apart from %s", (a, b) => {
  expect([agree(a, b), agree(b, a)]).toEqual([false, false]);
});

it.each([
  ["a flight from Paris to Rome", "I need to fly to rome from paris"],
  ["I want to book a table for 2", "I'd like to reserve a table for two"],
  ["What's the weather in Paris tomorrow?", "Paris weather, tomorrow"],
  ["从北京到上海的高铁", "请帮我查从北京去上海的高铁"],
])("lets %s merge with %s", (a, b) => {
  expect(agree(a, b)).toBe(true);
});
