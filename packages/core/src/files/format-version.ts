import { z } from "zod";

/** The `format` field of a stored record, with a clear message for one from a later release. */
export function formatVersion<const Version extends number>(version: Version) {
  return z.literal(version, {
    error: ({ input }) =>
      typeof input === "number" && input > version
        ? `version ${input} is from a later Detour, and this one reads version ${version}`
        : `must be ${version}`,
  });
}
