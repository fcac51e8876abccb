import type { User } from "@detour/core";

/** Nobody is there. It shows how much of a score rests on asking. */
export const absentUser: User = {
  answer: async () => "The user cannot be reached. Go on with what you know.",
  reply: async () => undefined,
};
