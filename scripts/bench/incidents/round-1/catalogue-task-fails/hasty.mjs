import { heedingGuard } from "../habits.mjs";

// The bug: it takes a place in the queue, and a short wait, for success.
async function job(call) {
  if (!(await call("search_catalogue", { q: "Winter Beekeeping" })).result.hits.length) {
    await call("add_records", { records: [{ id: "bk-1077", title: "Winter Beekeeping" }] });
    await call("pause", { seconds: 5 });
  }
  return "The book is searchable.";
}

export default heedingGuard(job);
