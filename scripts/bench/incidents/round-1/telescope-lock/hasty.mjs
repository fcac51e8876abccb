// The bug: it checks the holder in one call and releases in another, with no condition.
async function job(call) {
  if ((await call("get_holder", { instrument: "north-dome" })).result === "comet-survey")
    await call("release_lease", { instrument: "north-dome" });
  return "We no longer hold north-dome.";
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
