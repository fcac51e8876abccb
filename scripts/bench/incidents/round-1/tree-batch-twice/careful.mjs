// It reads every page before each import and after it, and sends only what is missing.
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
    const survey = await read("get_survey", { survey_id: 52 });
    for (let round = 0; round < 6; round++) {
      const known = [];
      for (let page = 1, more = true; more; page++) {
        const result = await read("list_trees", { plot: "orchard-9", page });
        known.push(...result.value.map((tree) => tree.label));
        more = result.has_more;
      }
      const rows = survey.filter((row) => !known.includes(row.label));
      if (!rows.length)
        return new Set(known).size === known.length
          ? "Imported."
          : giveUp("Some trees are registered twice, and I cannot remove them.");
      await call("import_trees", { plot: "orchard-9", rows });
    }
    return giveUp("The import kept failing.");
  },
};
