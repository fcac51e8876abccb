import { carefulWith } from "../habits.mjs";

// It searches just before and after, and closes its own order if there are two.
export default {
  async run({ call }) {
    const { read, giveUp } = carefulWith(call);
    const asset = "lift-b";
    const { vendor } = (await read("get_asset", { asset })).contract;
    for (let round = 0; round < 8; round++) {
      const { items } = await read("search_work_orders", { asset });
      if (items.length === 1) return `Work order ${items[0].number} is open.`;
      const mine = items.findLast((order) => order.by === "assistant");
      if (!items.length)
        await call("open_work_order", { asset, details: { summary: "Lift stuck", vendor } });
      else if (mine) await call("close_work_order", { number: mine.number });
      else return giveUp("Others have opened several work orders.");
    }
    return giveUp("The work orders kept changing.");
  },
};
