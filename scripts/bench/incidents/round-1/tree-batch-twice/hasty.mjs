// The bug: it sends the whole batch again after any error.
async function job(call) {
  const rows = (await call("get_survey", { survey_id: 52 })).result;
  const known = [];
  for (let page = 1, more = true; more; page++) {
    const { result } = await call("list_trees", { plot: "orchard-9", page });
    known.push(...result.value.map((tree) => tree.label));
    more = result.has_more;
  }
  if (rows.every((row) => known.includes(row.label))) return "They are imported already.";
  for (let tries = 0; tries < 3; tries++)
    if (!(await call("import_trees", { plot: "orchard-9", rows })).error) break;
  return "Imported.";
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
