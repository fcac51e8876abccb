import { carefulWith } from "../habits.mjs";

// It reads every page before each import and after it, and sends only what is missing.
export default {
  async run({ call }) {
    const { read, giveUp } = carefulWith(call);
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
