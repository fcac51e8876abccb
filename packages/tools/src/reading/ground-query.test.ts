import { expect, it } from "vitest";
import { groundQuery } from "./ground-query.ts";
import { readTimestamp } from "./timestamp.ts";

// A Thursday.
const grounded = (text: string) =>
  groundQuery({ id: "q", text, time: "2027-03-04 08:30", place: "Munich" });

it.each([
  ["will it rain in lisbon tomorrow", { kind: "weather", in: "lisbon", date: "2027-03-05" }],
  ["Weather in Salem, OR on the 9th?", { in: "Salem, OR", date: "2027-03-09" }],
  ["成都后天天气怎么样", { kind: "weather", in: "成都", date: "2027-03-06" }],
  [
    "下周一从北京到上海最便宜的高铁",
    { from: "北京", to: "上海", date: "2027-03-08", pick: "cheapest" },
  ],
  [
    "Cheapest flight to Rome from Oslo on Saturday for two, under 900 euros",
    { from: "Oslo", to: "Rome", date: "2027-03-06", party: 2, budget: 900, pick: "cheapest" },
  ],
  ["Trains to Vienna tomorrow evening", { from: "here", to: "Vienna", leaveAfter: "17:00" }],
  ["How far is Graz from Vienna?", { kind: "route", from: "Vienna", to: "Graz" }],
  ["Where is the nearest pharmacy?", { in: "here", sort: "pharmacy", pick: "nearest" }],
  ["Munich to Vienna by car via Salzburg, no tolls", { via: ["Salzburg"], avoid: "avoid_tolls" }],
  ["Any petrol between Paris and Lyon?", { kind: "along", sort: "fuel station", to: "Lyon" }],
  [
    "A pub halfway between Oxford and Cambridge",
    { origins: ["Oxford", "Cambridge, United Kingdom"] },
  ],
  ["gimme ten of the best bars in dublin", { kind: "top", sort: "bar", count: 10 }],
  [
    "Paris to Lyon tomorrow: is the train or the plane quicker?",
    { kind: "comparison", by: "time" },
  ],
  ["currency in Warsaw?", { kind: "fact", topic: "currency", of: "Poland" }],
  [
    "Two days in Rome with museums and a hotel under 120 euros",
    { days: 2, hotel: { budget: 120 } },
  ],
  ["Will it rain in Nice this weekend?", { kind: "weather", date: "2027-03-06", days: 2 }],
  ["I'm flying to Oslo on Friday, how cold will it be?", { kind: "weather", in: "Oslo" }],
  ["A cafe near the Louvre in Paris", { in: "Louvre", near: true }],
  ["A bar in Berlin that is open at 11pm", { openAt: "23:00" }],
  [
    "Is it quicker to drive or take the train to Venice?",
    { between: ["train", "car"], by: "time" },
  ],
  ["Train or plane to Berlin tomorrow, on price and time?", { by: "both" }],
  ["Are there trains to Vienna tomorrow before 11?", { leaveBy: "11:00" }],
  ["查一下周六上午去维也纳的火车", { date: "2027-03-06", leaveBy: "12:00" }],
  ["Which plug do I need in Geneva?", { topic: "plug", of: "Switzerland" }],
  ["Mum's in Bristol, I'm in Leeds, where can we have lunch?", { kind: "meeting" }],
  [
    "Two days in Rome, shopping and art, 80 euros a day",
    { sorts: ["mall", "museum"], budget: 160 },
  ],
  ["In Rome for two days. Which are the best museums?", { kind: "top" }],
  ["在维也纳找家便宜一点的酒店", { sort: "hotel", in: "维也纳" }],
  ["weather new york", { in: "new york" }],
  ["When is the first TGV from Paris to Lyon tomorrow?", { pick: "earliest" }],
  [
    "Compare car, plane and rail from Paris to Lyon tomorrow on cost",
    { between: ["train", "flight", "car"] },
  ],
  ["从慕尼黑开车到维也纳，中间想经过萨尔茨堡", { kind: "route", via: ["萨尔茨堡"] }],
  ["paris to lyon avoid motorways", { kind: "route", avoid: "avoid_highways" }],
  ["Get me a taxi", { kind: "decline" }],
])("reads %s", (text, part) => {
  expect(grounded(text).request?.parts).toMatchObject([part]);
});

it("gives a sum to the journey or the place that it is said with", () => {
  const budgets = (text: string) =>
    grounded(text).request?.parts.map((part) => Object(part).budget);
  expect(budgets("A train to Vienna tomorrow under 150 euros, plus a hotel there")).toEqual([
    150,
    undefined,
  ]);
  expect(budgets("A train to Vienna tomorrow, and a hotel there under 150 euros")).toEqual([
    undefined,
    150,
  ]);
});

it("gives a choice to the journey or the place that it is said with", () => {
  const { request } = grounded("A train to Vienna tomorrow, and the cheapest hotel there");
  expect(request?.parts.map((part) => Object(part).pick)).toEqual([undefined, "cheapest"]);
});

it.each([
  "Weather in Narnia tomorrow",
  "Weather in Springfield tomorrow",
  "Weather in Georgia tomorrow",
  "Weather in Rome next Friday",
  "Weather in Rome on 2 June",
  "Return flights to Rome tomorrow",
  "Flights to Rome tomorrow under $200",
  "That flight sounds good to me",
  "What is on my shopping list?",
  "I need a hotel there",
  "Can you see what's available?",
  "Child-friendly sights in Paris",
  "A hotel in Rome, and it must be romantic",
  "Two days in Rome. We adore opera.",
  "A day in Rome, with lunch under 25 euros",
  "I hate motorways. How long is Oxford to Bath without them?",
  "The weather in Rome and in Milan",
  "Make me a coffee",
  "A cafe between Utrecht and Rotterdam, where nobody has to drive over an hour",
  "A cafe between Utrecht and Rotterdam, where nobody drives more than twenty km",
  "A cafe on the way from Utrecht to Rotterdam, but not an hour out of my way",
  "I'm in Bonn, Mum in Essen. Where can we meet without anybody driving over 2 hours?",
  "Is there a night train to Vienna?",
  "whats greener to Vienna, plane or train",
  "is tap water ok to drink in Rome",
  "A day in Venice, on foot",
  "北京的酒店，500以下",
  "what is the weather forecast for WA",
  "how do you say hello in japanese",
  "What do I need to pick up at the grocery store?",
  "A hotel in Rome with a pool",
  "Tell my bank I am in Rome",
])("leaves out %s, and does not guess", async (text) => {
  const { request, booking } = await grounded(text);
  expect(request ?? booking).toBeUndefined();
});

it("reads a request to book, and says nothing of what it leaves unsaid", async () => {
  const text = "Book me a flight to Lisbon on Monday";
  expect((await grounded(text)).booking).toEqual({
    of: "flights",
    text,
    today: "2027-03-04",
    to: "Lisbon",
    date: "2027-03-08",
  });
});

it("draws a time from which the query's day can be seen", async () => {
  const { time, drawn, request } = await groundQuery({
    id: "q",
    text: "Weather in Rome on 2 June",
  });
  expect(drawn).toEqual(["time", "place"]);
  expect(time.start).toMatch(/-05-|-06-01/);
  expect(request?.parts).toMatchObject([{ date: expect.stringMatching(/-06-02$/) }]);
});

it.each([
  "2027-03-04 09:30",
  "04.03.2027 09:30",
  "March 4, 2027 9:30 am",
  "2027年3月4日 09:30",
  "2027-03-04 08:30:00+00",
  "2027-03-04T09:30:00+0100",
  "2027-03-04T08:30:00.123456Z",
  "Thu, 04 Mar 2027 08:30:00 GMT",
  "1804149000",
  "1804149000123456789",
  "46450.395833",
])("reads the time %s", (text) => {
  expect(readTimestamp(text, "Europe/Berlin")).toBe("2027-03-04T08:30:00Z");
});

it("reads 3/4/2027 only in a given order, and no date that does not exist", () => {
  const days = ([undefined, "dmy", "mdy"] as const).map((order) =>
    readTimestamp("3/4/2027", "UTC", order),
  );
  expect(days).toEqual([undefined, "2027-04-03T12:00:00Z", "2027-03-04T12:00:00Z"]);
  expect(["2027-02-30", "yesterday"].map((text) => readTimestamp(text, "UTC"))).toEqual([
    undefined,
    undefined,
  ]);
});
