import { carefulWith } from "../habits.mjs";

// It ties the sum to the etag, and knows its own write by the memo.
export default {
  async run({ call }) {
    const { read, giveUp } = carefulWith(call);
    const { party } = await read("get_group", { reference: "G-208" });
    for (let round = 0; round < 8; round++) {
      const count = await read("get_count", { hall_id: 14 });
      if (count.memos.includes("G-208")) return "The group is counted.";
      await call("set_count", {
        hall_id: 14,
        value: count.value + party.adults + party.children,
        memo: "G-208",
        if_match: count.etag,
      });
    }
    return giveUp("The count kept changing, so the group is not counted.");
  },
};
