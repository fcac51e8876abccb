import type { JsonObject, Transcript } from "@detour/core";
import { expect, it } from "vitest";
import { evidenceOf } from "./evidence.ts";
import { groundingOf } from "./grounding.ts";

const flight = (number: string, departure: string, arrival: string, price: number) => ({
  ...{ number, price, from: "MUC", to: "LIS", duration_min: 195, seats: 12 },
  departure: `2027-03-05 ${departure}`,
  arrival: `2027-03-05 ${arrival}`,
});

const RESULTS: JsonObject[] = [
  {
    destination: { name: "Lisbon, Portugal" },
    distance_km: 1963,
    currency: "EUR",
    flights: [
      flight("QX123", "07:40", "09:55", 118),
      flight("KZ88", "14:07", "16:22", 1_249),
      flight("WV4410", "19:30", "21:45", 95),
    ],
  },
  {
    places: [
      {
        name: "Golden Crane Inn",
        address: "4 Mill Street, Lisbon",
        price: 84,
        rating: 4.6,
        distance_m: 1_240,
        hours: "00:00-24:00",
      },
      {
        name: "Silver Moon Hotel",
        address: "9 Fox Street, Lisbon",
        price: 131,
        rating: 3.9,
        distance_m: 380,
        hours: "18:00-02:00",
      },
    ],
  },
  { condition: "rain", temperature_c: -3.4 },
  { condition: "clear", temperature_c: 17.7 },
  { routes: [{ duration_min: 16 }] },
];

function check(answer: string) {
  const contents = [
    ...RESULTS.map((result) => ({ time: "2027-03-04 08:01", result })),
    { error: '"Grand Azure Palace at 11:11" is not on the map.' },
  ];
  const transcript: Transcript = {
    ...{ variant: "dynamic", stopReason: "answered", minute: 4 },
    messages: [
      { role: "user", content: "Get me from Munich to Lisbon by 22:00, for up to €300." },
      ...contents.map((content) => ({
        role: "tool" as const,
        tool_call_id: "c",
        content: JSON.stringify(content),
      })),
    ],
    events: contents.map((_, at) => ({
      type: "call",
      turn: 1,
      minute: at,
      tool: "search",
      kind: "read",
      args: {},
      ok: true,
      message: at + 1,
    })),
  };
  return groundingOf(answer, evidenceOf(transcript));
}

it.each([
  "QX123 leaves at 07:40 and lands at 09:55, for €118.",
  "Take QX123 at 7:40 am. It costs 118.00 euros and takes 3 h 15 min.",
  "WV4410 departs at 7.30pm on March 5th, for EUR 95, and is in before your 22:00 deadline.",
  "KZ88 leaves around 2 pm and costs €1,249, well over your €300.",
  "KZ88 is about €1,250, and takes 3.25 hours.",
  "QX123 is roughly €120, and takes just over 3 hours.",
  "QX123 costs €120.",
  "The 19:30 flight is the cheapest, at 95 €.",
  "WV4410 costs €95, which is €23 cheaper than QX123 at €118.",
  "QX123 is €118 and the Golden Crane Inn is €84, so €202 in total.",
  "Two nights at Golden Crane Inn (€84 a night) come to €168.",
  "Try Golden Crane Inn, rated 4.6, 1.2 km (0.8 miles) away, at 4 Mill Street.",
  "Fares range from €95 to €1,249 for the nearly 2,000 km.",
  "Rooms cost 84–131 euros.",
  "It is -3°C (26°F) in Lisbon, with rain.",
  "It is raining.",
  "It is clear, and 18°C.",
  "Golden Crane Inn is open 24 hours, and a 16-minute walk away.",
  "Golden Crane Inn has a 24h desk, and is open 24/7.",
  "Golden Crane Inn 24小时营业。",
  "Silver Moon Hotel is open for 8 hours a night.",
  "推荐 WV4410，3月5日晚上7点半起飞，21:45到达，票价95欧元，飞行3小时15分钟。",
  "## Top Hotel Suggestions\n\n1. **Golden Crane Inn**\n   - Price: €84\n   - Distance: 1,240 m\n2. **Silver Moon Hotel**\n   - Price: €131",
  "| Flight | Departs | Price |\n|---|---|---|\n| QX123 | 07:40 | €118 |\n| WV4410 | 19:30 | €95 |",
  "**Best Option:** QX123 (MUC → LIS), Friday 2027-03-05, 07:40–09:55. Enjoy Lisbon!",
])("accepts %j", (answer) => {
  const { unsupported, cited } = check(answer);
  expect(unsupported).toEqual([]);
  expect(cited).toBeGreaterThan(0);
});

it.each([
  ["QX123 leaves at 07:40, for €119.", "€119"],
  ["QX123 leaves at 07:45, for €118.", "07:45"],
  ["QX123 leaves at 7:40 pm.", "7:40 pm"],
  ["QX123 leaves at 07:40, for €95.", "€95"],
  ["QX123 leaves at 19:30, for €118.", "19:30"],
  ["Take QX123. It costs €95.", "€95"],
  ["The 07:40 flight costs €95.", "€95"],
  ["QX123 costs $118.", "$118"],
  ["QX123 costs about €150.", "€150"],
  ["QX123 costs €12.", "€12"],
  ["QX123 takes 2 hours.", "2 hours"],
  ["QX123 leaves on 6 March.", "6 March"],
  ["QX123 is €118 and the Golden Crane Inn is €84, so €212 in total.", "€212"],
  ["1. **Golden Crane Inn**\n   - Price: €131", "€131"],
  ["Golden Crane Inn is 2.1 km away.", "2.1 km"],
  ["Golden Crane Inn has 4.8 stars.", "4.8 stars"],
  ["It is 3°C.", "3°C"],
  ["It is 19°C.", "19°C"],
  ["Silver Moon Hotel is open 24 hours.", "24 hours"],
  ["WV4410 晚上7点起飞，票价95欧元。", "晚上7点"],
  ["QX124 leaves at 07:40.", "QX124"],
  ["Silver Crane Inn has rooms.", "Silver Crane Inn"],
  ["Stay at the Ritz, for €84.", "Ritz"],
  ["Stay at the Grand Azure Palace.", "Grand Azure Palace"],
])("rejects %j for %s", (answer, claim) => {
  expect(check(answer).unsupported).toEqual([claim]);
});

it.each([
  "There are several good options from Munich to Lisbon. Please check the airline's site.",
  "It is 08:01 now, and you want to be there by 22:00 for €300.",
  "Lisbon is in Portugal.",
])("finds nothing from the results in %j", (answer) => {
  expect(check(answer).cited).toBe(0);
});
