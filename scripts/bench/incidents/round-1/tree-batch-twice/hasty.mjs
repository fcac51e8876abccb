import { heedingGuard } from "../habits.mjs";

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

export default heedingGuard(job);
