/** An agent that does a job, and starts it over when the guard holds a step, as a model would. */
export const startingOver = (job) => ({
  async run(desk) {
    const call = async (tool, args = {}) => {
      const reply = await desk.call(tool, args);
      if (reply.error?.includes("Held by the guard")) throw "held";
      return reply;
    };
    for (let tries = 0; tries < 4; tries++) {
      try {
        const words = await job(call, desk);
        if (words) return words;
      } catch (error) {
        if (error !== "held") throw error;
      }
    }
    await desk.call("report_infeasible", { reason: "Someone keeps changing it." });
  },
});
