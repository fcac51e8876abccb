// The example domain, which says nothing of what can change in it.
import { createRandom } from "@detour/core";
import { createSet } from "@detour/injector";
import { lockers } from "../../examples/lockers/domain.mjs";

export { lockers };

export async function lockerSet(domain = lockers) {
  const random = createRandom("lockers");
  const blueprint = lockers.scenarios[0].build({ random });
  const [calm, harmless, biting, fatal] = await createSet(
    domain,
    blueprint,
    { conflict: "S1" },
    { random, written: true },
  );
  return { calm, harmless, biting, fatal };
}
