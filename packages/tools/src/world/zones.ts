import { createRequire } from "node:module";
import type tzLookup from "@photostructure/tz-lookup";
import { lazily } from "./data-files.ts";
import type { Point } from "./geo.ts";

const lookUp = lazily((): typeof tzLookup =>
  createRequire(import.meta.url)("@photostructure/tz-lookup"),
);

/** The IANA zone of any point. It is coarse near borders, so a city's own zone comes first. */
export function zoneAt({ lat, lon }: Point): string {
  return lookUp()(lat, lon);
}
