import { createClock } from "@detour/core";
import fc from "fast-check";
import { expect, it } from "vitest";

it("gives the local times that Intl does, and reads them back", () => {
  const zones = fc.constantFrom(
    "Europe/London",
    "America/New_York",
    "Asia/Kathmandu",
    "Australia/Lord_Howe",
    "Pacific/Kiritimati",
  );
  const property = fc.property(zones, fc.integer({ min: -1000, max: 525_600 }), (zone, minute) => {
    const clock = createClock({ start: "2027-01-01T00:00:00Z", zone });
    const instant = new Date(Date.UTC(2027, 0, 1, 0, minute));
    const text = instant.toLocaleString("sv-SE", { timeZone: zone }).slice(0, 16);
    expect(clock.format(minute)).toBe(text);
    expect(clock.format(clock.parse(text) ?? Number.NaN)).toBe(text);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

it("knows that the hour in which the clocks go forward does not exist", () => {
  const clock = createClock({ start: "2027-03-28T00:00:00Z", zone: "Europe/Paris" });
  expect([clock.format(59), clock.format(60)]).toEqual(["2027-03-28 01:59", "2027-03-28 03:00"]);
  expect(["2027-03-28 02:30", "2027-02-30 10:00", "noon"].map((text) => clock.parse(text))).toEqual(
    [undefined, undefined, undefined],
  );
});
