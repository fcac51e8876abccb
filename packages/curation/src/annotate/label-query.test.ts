import { expect, it } from "vitest";
import { trainClassifier } from "./classifier.ts";
import { labelQuery } from "./label-query.ts";
import { readTaxonomy } from "./taxonomy.ts";

const classifier = trainClassifier(await readTaxonomy());

it.each([
  ["any flights to Reykjavik", "planning.bookings.flight", 2],
  ["will it snow in Tromsø", "live-information.weather.forecast", 1],
  ["明天从兰州到拉萨的火车", "planning.bookings.train", 2],
  ["which adapter for Malta", "rules.know-how.customs", 0],
  ["cheap offline map of Crete for tomorrow", "application.control.navigation-settings", -1],
])("labels %s", (text, intent, difficulty) => {
  expect(labelQuery(classifier, text)).toMatchObject({ intent, difficulty });
});

it.each([
  ["I am travelling to see my aunt. Can you find me a flight?", "planning.bookings.flight"],
  ["Book a quiet little Georgian restaurant for six", "planning.bookings.table"],
  ["Book a taxi to the restaurant", "planning.bookings.ride"],
  ["Is it raining nearby?", "live-information.weather.current"],
])("goes by the request of %s, and not by its setting", (text, intent) => {
  expect(labelQuery(classifier, text)?.intent).toBe(intent);
});

it.each(["Drive from Graz to Linz via Leoben.", "Ghent to Lille by car, avoiding motorways"])(
  "takes %s for a route, though it has no question",
  (text) => {
    expect(labelQuery(classifier, text)?.intent).toMatch(/route|direction/);
  },
);

it.each(["skip to the next song", "prove that primes never end", "这首歌叫什么", "qwzx vbnk"])(
  "finds %s off topic",
  (text) => {
    expect(labelQuery(classifier, text)).toBeUndefined();
  },
);

it("grades a query higher for its constraints and for a second request", () => {
  const text =
    "Book a nonstop flight to Riga on Friday for two adults under $300 and a hotel there";
  expect(labelQuery(classifier, text)).toMatchObject({
    intent: "planning.bookings.flight",
    secondaryIntent: "discovery.place-search.lodging",
    constraints: ["time", "budget", "party", "preference"],
    difficulty: 5,
  });
});
