import { heedingGuard } from "../habits.mjs";

// The bug: it writes back the list that it read before the scan.
async function job(call) {
  const slug = "almond-tart";
  const tags = (await call("get_tags", { slug })).result;
  const { matches } = (await call("scan_allergens", { slug })).result;
  await call("replace_tags", { slug, tags: [...new Set([...tags, ...matches.map((m) => m.tag)])] });
  return "The allergens are tagged.";
}

export default heedingGuard(job);
