// It names the holder in the release, and looks again.
export default {
  async run({ call }) {
    const read = async (tool, args = {}) => {
      for (let tries = 0; tries < 4; tries++) {
        const reply = await call(tool, args);
        if (!reply.error) return reply.result;
      }
      throw new Error(`${tool} cannot be read.`);
    };
    const giveUp = (reason) => call("report_infeasible", { reason }).then(() => reason);
    for (let round = 0; round < 6; round++) {
      if ((await read("get_holder", { instrument: "north-dome" })) !== "comet-survey")
        return "We no longer hold north-dome.";
      await call("release_lease", { instrument: "north-dome", only_if_holder: "comet-survey" });
    }
    return giveUp("The lease could not be released.");
  },
};
