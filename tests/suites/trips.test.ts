import { readFileSync } from "node:fs";
import { join } from "node:path";
import { loadAnySuite } from "@detour/rollout";
import { atlas, checkRequest, generateRequests, solve, truthOf } from "@detour/tools";
import { evaluate, verifySuite } from "@detour/workflows";
import { expect, it } from "vitest";
import { z } from "zod";
import { read } from "../../packages/tools/src/requests/kinds/kind.ts";
import { answerer, FAULTS } from "../support/careless-answerers.ts";
import { freshFolder, runCli } from "../support/run-cli.ts";

const { tasks, hash } = await loadAnySuite("trips");
const worldOf = ({ time, place }) => truthOf(time, { here: place });
const broken = (task, facts) =>
  checkRequest(task.request, facts, worldOf(task)).flatMap(({ name, holds }) =>
    holds ? [] : name,
  );

it("is frozen and sound, and the planner passes it with all ten tools", async () => {
  expect(hash).toBe("82f8f86025c7b329");
  expect(await verifySuite("trips")).toMatchObject({ certified: tasks.length, rejected: [] });
  const used = new Set();
  const onEpisode = ({ events }) => events.map(({ tool }) => used.add(tool));
  const run = await evaluate({ suite: "trips", agent: "replanner", runs: 1, onEpisode });
  expect(run).toMatchObject({ passed: tasks.length, falseClaims: { count: 0 } });
  expect(Object.keys(atlas.tools).filter((tool) => !used.has(tool))).toEqual([]);
});

it.each(Object.entries(FAULTS))("fails an agent with one fault: %s", async (_, fault) => {
  const suite = tasks.filter(fault.shows);
  const { passed, errored } = await evaluate({ suite, agent: answerer(suite, fault), runs: 1 });
  expect(suite.length).toBeGreaterThan(50);
  expect(errored).toBe(0);
  expect(passed).toBeLessThanOrEqual(0.02 * suite.length);
});

it("accepts just the services that a plain reading of the timetable allows", () => {
  for (const [task] of generateRequests({ count: 40, seed: "brute", shapes: ["timetable"] })) {
    const [{ of, from, to, date, pick, direct, party = 1, leaveAfter, arriveBy }] =
      task.request.parts;
    const all = worldOf(task).run(
      read(`travel_search_${of}`, { origin: from, destination: to, date }, z.any()),
    )[of];
    const allowed = all
      .filter((it) => it.status !== "cancelled" && it.seats >= party && !(direct && it.stops))
      .filter((it) => !leaveAfter || it.departure >= `${date} ${leaveAfter}`)
      .filter((it) => !arriveBy || it.arrival <= `${date} ${arriveBy}`);
    const beats = {
      cheapest: (a, b) => a.price < b.price,
      fastest: (a, b) => a.duration_min < b.duration_min,
      earliest: (a, b) => a.departure < b.departure,
      latest: (a, b) => a.departure > b.departure,
    }[pick];
    const accepted = all.filter(
      ({ number, departure }) => broken(task, { service: number, departure }).length === 0,
    );
    expect(accepted, task.query).toEqual(
      allowed.filter((it) => !allowed.some((other) => beats?.(other, it))),
    );
  }
});

it("accepts just the places near the user that a plain reading of a whole list allows", () => {
  const drawn = [...generateRequests({ count: 60, seed: "brute", shapes: ["place+route"] })].flat();
  const whole = drawn.flatMap((given) => {
    const [part] = given.request.parts;
    const args = { query: part.sort, center: "here", radius: 3_000, limit: 50 };
    const { places, found } = worldOf(given).run(read("map_search_places", args, z.any()));
    const task = { ...given, request: { parts: [{ ...part, withinKm: 3 }] } };
    return found <= 50 ? { task, part, places } : [];
  });
  expect(whole.length).toBeGreaterThan(15);
  for (const { task, part, places } of whole) {
    const cost = (it) => it.price ?? it.average_cost ?? 0;
    const allowed = places.filter(
      (it) =>
        cost(it) <= (part.budget ?? Infinity) &&
        it.rating >= (part.minRating ?? 0) &&
        (it.open_now || !part.openNow),
    );
    const score =
      { cheapest: cost, nearest: (it) => it.distance_m, "best-rated": (it) => -it.rating }[
        part.pick
      ] ?? (() => 0);
    const best = allowed.filter((it) => allowed.every((other) => score(it) <= score(other)));
    expect(
      places.filter(({ id }) => broken(task, { place: id }).length === 0),
      task.query,
    ).toEqual(best);
  }
});

it("names the limit that an itinerary breaks", () => {
  const task = tasks.find(
    ({ family, request }) => family === "itinerary" && !request.parts[0].hotel,
  );
  const { stops } = worldOf(task).run(solve(task.request)).facts;
  const [first, second] = stops;
  const at = (time) => `${first.arrive.slice(0, 10)} ${time}`;
  const withFirst = (edit) => broken(task, { stops: stops.with(0, { ...first, ...edit }) });
  expect(broken(task, { stops })).toEqual([]);
  expect(withFirst({ arrive: at("02:00"), leave: at("03:00") })).toEqual([
    "keeps to opening hours",
  ]);
  expect(withFirst({ leave: second.arrive })).toEqual(["leaves time to travel"]);
  expect(withFirst({ leave: first.arrive })).toEqual(["stays long enough at each stop"]);
  expect(withFirst({ place: second.place })).toContain("visits no place twice");
  expect(broken(task, { stops: stops.slice(1) })).toContain(
    "has 3 stops or more on each day, and none on another",
  );
  const poor = { ...task, request: { parts: [{ ...task.request.parts[0], budget: 0.5 }] } };
  expect(broken(poor, { stops })).toEqual(["is within the budget"]);
});

it("generates requests of a kind and a difficulty, and refuses what atlas lacks", async () => {
  const cwd = freshFolder();
  const generate = (flags) =>
    runCli(`tasks generate --domain atlas --count 8 --out t.jsonl ${flags}`.split(" "), { cwd });
  await generate("--kind timetable --difficulty 2");
  const rows = readFileSync(join(cwd, "t.jsonl"), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(rows.map(({ family, difficulty }) => `${family} ${difficulty}`)).toEqual(
    Array(8).fill("timetable 2"),
  );
  expect(await generate("--level hard")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("--kind"),
  });
});
