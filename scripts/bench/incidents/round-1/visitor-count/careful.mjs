// It ties the sum to the etag, and knows its own write by the memo.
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
