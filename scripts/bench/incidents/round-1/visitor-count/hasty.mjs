// The bug: it adds to a total that it read earlier, and passes no etag.
async function job(call) {
  const { party } = (await call("get_group", { reference: "G-208" })).result;
  const count = (await call("get_count", { hall_id: 14 })).result;
  if (!count.memos.includes("G-208"))
    await call("set_count", {
      hall_id: 14,
      value: count.value + party.adults + party.children,
      memo: "G-208",
    });
  return "The group is counted.";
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
