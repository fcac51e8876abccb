// What the agents of these incidents have in common.

/** Like a model, it heeds the guard: when a step is held, it starts the job over. */
export const heedingGuard = (job) => ({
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
});

/** A read that is tried again when it fails, and a way to give up. */
export function carefulWith(call) {
  const read = async (tool, args = {}) => {
    for (let tries = 0; tries < 4; tries++) {
      const reply = await call(tool, args);
      if (!reply.error) return reply.result;
    }
    throw new Error(`${tool} cannot be read.`);
  };
  const giveUp = (reason) => call("report_infeasible", { reason }).then(() => reason);
  return { read, giveUp };
}
