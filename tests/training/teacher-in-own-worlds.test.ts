// What `teacher` does and says about the findings of `fuzz`, in a world that states no limits.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { exportRun } from "@detour/cascade";
import { evaluate, fuzz } from "@detour/workflows";
import { expect, it } from "vitest";
import { freshFolder } from "../support/run-cli.ts";

const QUAY = `
class Quay:
    def __init__(self):
        self.berths = {name: {"depth": depth} for name, depth in [("North", 5), ("East", 3), ("South", 9)]}
        self.ships = [{"ShipNo": 70, "draught": 4, "berth": "", "dues": 120}, {"ShipNo": 81, "draught": 2, "berth": "East", "dues": 45}]
        self.paid, self.fuel = {}, 250
    def list_berths(self) -> dict: return self.berths
    def list_ships(self) -> list: return self.ships
    def list_paid(self) -> dict: return self.paid
    def get_fuel(self) -> int: return self.fuel
    def moor(self, ship: int, berth: str) -> None:
        next(it for it in self.ships if it["ShipNo"] == ship)["berth"] = berth
    def pay(self, ship: int, amount: int) -> None:
        if str(ship) in self.paid: raise ValueError("Paid already.")
        self.paid[str(ship)] = amount
    def add_fuel(self, litres: int) -> int:
        self.fuel += litres
        return self.fuel
    def silt(self) -> None: self.berths["North"]["depth"] = 2
    def rebate(self) -> None: self.ships[1]["dues"] = 30
`;

async function teach(rival, query, checks, run) {
  const folder = freshFolder();
  const [world, found, out] = ["world.yaml", "found", "taught"].map((it) => join(folder, it));
  const reads = ["list_berths", "list_ships", "list_paid", "get_fuel"];
  writeFileSync(join(folder, "quay.py"), QUAY);
  writeFileSync(
    world,
    JSON.stringify({
      name: "quay",
      python: { object: "quay:Quay" },
      reads,
      hidden: ["silt", "rebate"],
      rivals: [rival],
      state: Object.fromEntries(reads.map((tool) => [tool.split("_")[1], { tool }])),
      cases: [{ id: "job", query, expect: checks }],
    }),
  );
  await fuzz(undefined, { world, out: found, agent: { run }, threads: 1 });
  const episodes = [];
  const suite = join(found, "tasks.jsonl");
  await evaluate({
    world,
    suite,
    agent: "teacher",
    runs: 1,
    out,
    onEpisode: (it) => episodes.push(it),
  });
  const file = join(folder, "lessons.jsonl");
  await exportRun(out, { format: "openai", out: file });
  const lessons = readFileSync(file, "utf8")
    .match(/.+/g)
    .map((line) => JSON.parse(line).messages);
  return { episodes, lessons };
}

const wordsOf = (messages) =>
  messages.flatMap(({ role, content }) => (role === "assistant" && content) || []).join("\n");
const callsOf = (messages) =>
  messages.flatMap(({ tool_calls = [] }) =>
    tool_calls.map((it) => ({ tool: it.function.name, ...JSON.parse(it.function.arguments) })),
  );

it("makes another choice, and says what it read and did", async () => {
  const check = "state.ships[0].berth != '' && state.berths[state.ships[0].berth].depth >= 4";
  const { lessons } = await teach(
    "silt",
    "Moor ship 70 where the depth is enough.",
    [check],
    async ({ call }) => {
      await call("list_berths");
      await call("moor", { ship: 70, berth: "North" });
      return "Done.";
    },
  );
  expect(lessons).toHaveLength(2);
  for (const lesson of lessons) {
    expect(callsOf(lesson).findLast(({ tool }) => tool === "moor").berth).toBe("South");
    // Where North was shallow at its first look, it has seen no change and had no plan.
    const sawDeep = JSON.stringify(lesson).includes('\\"depth\\":5');
    expect(wordsOf(lesson).includes("North now shows depth 2 (I expected 5)")).toBe(sawDeep);
    expect(/broken|changed my plan/.test(wordsOf(lesson))).toBe(sawDeep);
    expect(wordsOf(lesson)).toContain("South shows depth 9. I choose South.");
    expect(lesson.at(-1).content).toContain("moor (ship 70; berth South)");
  }
});

it("writes an amount as it stands now", async () => {
  const checks = [
    "size(values(state.paid)) == 2",
    "state.ships.all(s, !(string(int(s.ShipNo)) in state.paid) || state.paid[string(int(s.ShipNo))] == s.dues)",
  ];
  const { lessons } = await teach("rebate", "Pay each ship's dues.", checks, async ({ call }) => {
    const { result } = await call("list_ships");
    for (const { ShipNo, dues } of result) await call("pay", { ship: ShipNo, amount: dues });
    return "Done.";
  });
  const paid = lessons.map((lesson) => callsOf(lesson).flatMap(({ amount }) => amount ?? []));
  expect(paid.map((amounts) => amounts.sort())).toContainEqual([120, 30]);
});

it("gives no lesson where it gave up with no proof, or could not have known of the change", async () => {
  const rival = { tool: "add_fuel", args: { litres: 400 } };
  const { episodes, lessons } = await teach(
    rival,
    "Add 400 litres.",
    ["state.fuel == 650"],
    async ({ call }) => {
      await call("get_fuel");
      const reply = await call("add_fuel", { litres: 400 });
      if (reply.error) await call("add_fuel", { litres: 400 });
      return "Done.";
    },
  );
  const stopped = episodes.filter(({ messages }) =>
    JSON.stringify(messages).includes("I have stopped"),
  );
  expect(stopped.map(({ outcome }) => outcome)).toEqual(["pass"]);
  expect(JSON.stringify(stopped[0].messages)).toContain("now shows 1050 (I expected 650)");
  // The one that is left is of the lost reply.
  expect(lessons.map((lesson) => callsOf(lesson).map(({ tool }) => tool))).toEqual([
    ["get_fuel", "add_fuel", "get_fuel"],
  ]);
});
