import { expect, it } from "vitest";
import { mintedPairs } from "./aliases.ts";

it.each(["id", "_id", "ticket_id", "ticketId", "uuid"])(
  "pairs ids under %s that happen to be spelt like words, wherever else they stand",
  (key) => {
    const of = (id: string) => ({ said: `Made ${id}.`, ticket: { [key]: id } });
    expect(new Map(mintedPairs(of("Hrqfhxn"), of("pdcwkea")))).toEqual(
      new Map([["Hrqfhxn", "pdcwkea"]]),
    );
  },
);

it("takes neither other words nor a small counter for an id", () => {
  expect(mintedPairs({ status: "pending" }, { status: "shipped" })).toBeUndefined();
  expect(mintedPairs({ paid: "partly" }, { paid: "wholly" })).toBeUndefined();
  expect(mintedPairs({ id: 1 }, { id: 2 })).toBeUndefined();
});
