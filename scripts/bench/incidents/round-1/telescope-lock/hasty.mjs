import { heedingGuard } from "../habits.mjs";

// The bug: it checks the holder in one call and releases in another, with no condition.
async function job(call) {
  if ((await call("get_holder", { instrument: "north-dome" })).result === "comet-survey")
    await call("release_lease", { instrument: "north-dome" });
  return "We no longer hold north-dome.";
}

export default heedingGuard(job);
