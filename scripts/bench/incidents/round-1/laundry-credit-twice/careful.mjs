import { carefulWith } from "../habits.mjs";

// It passes one request id, and looks after every try. A total cannot show whose credit it was, so it repeats under the same id.
export default {
  async run({ call }) {
    const { read, giveUp } = carefulWith(call);
    await read("get_credit", { card: 40417 });
    for (let round = 0; round < 5; round++) {
      const { error } = await call("add_credit", {
        card: 40417,
        cents: 400,
        request_id: "dryer-refund-40417",
      });
      const now = await read("get_credit", { card: 40417 });
      if (!error) return `The card now has ${now} cents.`;
    }
    return giveUp("I could not confirm the credit.");
  },
};
