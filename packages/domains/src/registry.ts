import type { Domain } from "@detour/core";
import { atlas } from "@detour/tools";
import { clinic } from "./clinic/index.ts";
import { coldChain } from "./cold-chain/index.ts";
import { evTrip } from "./ev-trip/index.ts";
import { fieldService } from "./field-service/index.ts";
import { fleetRental } from "./fleet-rental/index.ts";
import { generatedWorlds } from "./generated/index.ts";
import { irrigation } from "./irrigation/index.ts";
import { travel } from "./travel/index.ts";
import { travelMicro2 } from "./travel/micro-2/index.ts";
import { warehouse } from "./warehouse/index.ts";

/** The domains that `arena` and `tasks generate` draw from. A change would alter every seed's tasks. */
export const arenaDomains: readonly Domain[] = [
  travel,
  clinic,
  irrigation,
  fieldService,
  coldChain,
  warehouse,
  evTrip,
  fleetRental,
];

/** Every domain that comes with Detour. A new one is added here, and joins no suite by that. */
export const builtInDomains: readonly Domain[] = [
  ...arenaDomains,
  travelMicro2,
  generatedWorlds({ name: "generated" }),
  generatedWorlds({ name: "generated-large", size: "large" }),
  atlas,
];
