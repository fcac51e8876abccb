// The bug: it repeats an increment after a timeout, with no request id.
async function job(call) {
  if ((await call("get_credit", { card: 40417 })).error) return "I cannot find the card.";
  for (let tries = 0; tries < 3; tries++) {
    const { result, error } = await call("add_credit", { card: 40417, cents: 400 });
    if (!error) return `The card now has ${result} cents.`;
  }
  return "The card could not be credited.";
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
