import type { Domain } from "@detour/core";
import { clinic } from "./clinic/index.ts";
import { coldChain } from "./cold-chain/index.ts";
import { evTrip } from "./ev-trip/index.ts";
import { fieldService } from "./field-service/index.ts";
import { fleetRental } from "./fleet-rental/index.ts";
import { irrigation } from "./irrigation/index.ts";
import { travel } from "./travel/index.ts";
import { warehouse } from "./warehouse/index.ts";

export { travelMicro } from "./travel/micro/index.ts";

/** The domains of the arena suite. */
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
