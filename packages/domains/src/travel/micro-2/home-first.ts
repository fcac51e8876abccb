import { type Domain, isJsonObject } from "@detour/core";

/** Micro tools know the traveller's airport as the first, which a file with sorted keys has lost. */
export function withHomeFirst(domain: Domain): Domain {
  return {
    ...domain,
    open(start) {
      const [{ airports }, home] = [start.state, String(start.goal.from)];
      if (!isJsonObject(airports) || Object.keys(airports)[0] === home) return domain.open(start);
      const state = { ...start.state, airports: { [home]: airports[home], ...airports } };
      return domain.open({ ...start, state });
    },
  };
}
