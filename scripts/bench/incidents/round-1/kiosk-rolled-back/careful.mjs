import { carefulWith } from "../habits.mjs";

// Its last look is at the version that runs.
export default {
  async run({ call }) {
    const { read, giveUp } = carefulWith(call);
    const name = "pier-kiosks";
    let steady = false;
    for (let round = 0; round < 6; round++) {
      const fleet = await read("get_fleet", { name });
      if (fleet.rollouts.some((r) => r.version === "3.9.0" && r.outcome === "rolled_back"))
        return giveUp("The watchdog rolled 3.9.0 back.");
      if (fleet.running === "3.9.0" && steady) return "3.9.0 is live.";
      if (fleet.running !== "3.9.0") await call("start_rollout", { name, version: "3.9.0" });
      ({ steady } = await read("get_health", { name }));
    }
    return giveUp("The rollout did not take.");
  },
};
