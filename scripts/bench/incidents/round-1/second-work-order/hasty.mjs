import { heedingGuard } from "../habits.mjs";

// The bug: it searches, prepares the order, and opens it without searching again.
async function job(call) {
  const asset = "lift-b";
  if ((await call("search_work_orders", { asset })).result.total_count)
    return "A work order is open already.";
  const { vendor } = (await call("get_asset", { asset })).result.contract;
  await call("open_work_order", { asset, details: { summary: "Lift stuck", vendor } });
  return "A work order is open.";
}

export default heedingGuard(job);
