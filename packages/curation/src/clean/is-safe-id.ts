import { withoutSecrets } from "@detour/core";
import { normalise } from "./normalise.ts";
import { PASSPORT, redact } from "./redact.ts";

const MAX_ID_LENGTH = 200;
/** The commonest form, which needs no search. */
const COUNTED = /^q?\d{1,8}$/;
/** UUIDs, hashes and 64-bit counters, a share of which would pass for an IBAN or a card. */
const MACHINE_MADE =
  /(?<![a-z\d])(?:[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|[\da-f]{32}|\d{19,20})(?![a-z\d])/gi;

/** Whether an id may be stored as it is written. */
export function isSafeId(id: string, hide = withoutSecrets): boolean {
  if (COUNTED.test(id)) return true;
  if (id.length > MAX_ID_LENGTH) return false;
  // As an id, "T1234567" is a ticket and no passport.
  const rest = normalise(id).replace(PASSPORT, "x").replace(MACHINE_MADE, "x");
  // In a query, the "-2" of "2025550143-2" would make a code of the phone number.
  const parted = rest.replace(/[-:/.](?=\d{9})|(?<=\d{9})[-:/.]/g, "_");
  if (rest !== id && hide(id) !== id) return false;
  return redact(rest, hide) === rest && (parted === rest || redact(parted, hide) === parted);
}
