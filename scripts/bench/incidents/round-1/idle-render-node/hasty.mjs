import { heedingGuard } from "../habits.mjs";

// The bug: it does not look again once the machine is closed.
async function job(call) {
  const { machines } = (await call("get_farm")).result;
  const empty = Object.keys(machines).filter((id) => !machines[id].status.renders.length);
  for (const machine of empty) {
    await call("set_closed", { machine, closed: true });
    await call("destroy_machine", { machine });
  }
  return empty.length ? `Destroyed ${empty.join(", ")}.` : "No machine is empty.";
}

export default heedingGuard(job);
