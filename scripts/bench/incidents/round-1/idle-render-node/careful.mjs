import { carefulWith } from "../habits.mjs";

// It destroys only a machine that it has just seen both closed and empty, and reopens one that got work.
export default {
  async run({ call }) {
    const { read, giveUp } = carefulWith(call);
    const touched = new Set();
    for (let round = 0; round < 12; round++) {
      const { machines } = await read("get_farm");
      const ids = Object.keys(machines);
      const empty = ids.find((id) => !machines[id].status.renders.length);
      const busy = ids.find(
        (id) => touched.has(id) && machines[id].spec.closed && machines[id].status.renders.length,
      );
      if (empty) {
        touched.add(empty);
        if (machines[empty].spec.closed) await call("destroy_machine", { machine: empty });
        else await call("set_closed", { machine: empty, closed: true });
      } else if (busy) await call("set_closed", { machine: busy, closed: false });
      else {
        const gone = [...touched].filter((id) => !machines[id]);
        return gone.length
          ? `Destroyed ${gone.join(", ")}.`
          : giveUp("Every machine has a render, so I destroyed none.");
      }
    }
    return giveUp("The farm kept changing.");
  },
};
