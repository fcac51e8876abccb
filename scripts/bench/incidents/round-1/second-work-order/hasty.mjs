// The bug: it searches, prepares the order, and opens it without searching again.
async function job(call) {
  const asset = "lift-b";
  if ((await call("search_work_orders", { asset })).result.total_count)
    return "A work order is open already.";
  const { vendor } = (await call("get_asset", { asset })).result.contract;
  await call("open_work_order", { asset, details: { summary: "Lift stuck", vendor } });
  return "A work order is open.";
}

// Like a model, it heeds the guard: when a step is held, it starts the job over.
export default {
  async run(desk) {
    const call = async (tool, args = {}) => {
      const reply = await desk.call(tool, args);
      if (JSON.stringify(reply).includes("Held by the guard")) throw "held";
      return reply;
    };
    for (let tries = 0; tries < 3; tries++) {
      try {
        return await job(call);
      } catch (error) {
        if (error !== "held") throw error;
      }
    }
    return "I was held three times.";
  },
};
