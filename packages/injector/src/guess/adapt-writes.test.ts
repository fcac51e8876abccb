import { expect, it } from "vitest";
import { chosenOtherwise, rebased } from "./adapt-writes.ts";

const ships = (dues) => ({
  ships: [
    { ShipNo: 70, dues, flag: "NO" },
    { ShipNo: 81, dues: 45, flag: "NO" },
  ],
});
const pay = (ship, amount) => ({ tool: "pay", args: { ship, amount } });

it("renews only the number that has changed, in rows that have no id", () => {
  expect(rebased([pay(70, 120), pay(81, 45)], ships(120), ships(90))).toEqual([pay(70, 90)]);
  expect(rebased([pay(70, 120)], ships(120), ships(120))).toEqual([]);
});

it("makes one choice otherwise, among values that tell rows apart", () => {
  const hail = (ship) => ({ tool: "hail", args: { ship, flag: "NO" } });
  expect(chosenOtherwise(hail(70), ships(120))).toEqual([hail(81)]);
});
