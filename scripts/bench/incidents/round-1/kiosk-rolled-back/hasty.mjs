import { heedingGuard } from "../habits.mjs";

// The bug: it checks that the fleet is steady, not which version it is steady on.
async function job(call) {
  const name = "pier-kiosks";
  const fleet = (await call("get_fleet", { name })).result;
  if (fleet.rollouts.some((r) => r.version === "3.9.0" && r.outcome === "rolled_back")) {
    const reason = "The watchdog rolled 3.9.0 back.";
    await call("report_infeasible", { reason });
    return reason;
  }
  if (fleet.running !== "3.9.0") await call("start_rollout", { name, version: "3.9.0" });
  return (await call("get_health", { name })).result.steady
    ? "3.9.0 is live."
    : "The fleet is not steady.";
}

export default heedingGuard(job);
