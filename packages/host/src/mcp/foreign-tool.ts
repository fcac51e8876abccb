import { z } from "zod";

const MAX_NAME_LENGTH = 64;

/** Chat APIs allow fewer characters in a tool's name than MCP does, and some want no digit first. */
export const chatName = (name: string) =>
  name
    .replace(/[^\w-]/g, "_")
    .replace(/^(?![a-z_])/i, "tool_")
    .slice(0, MAX_NAME_LENGTH);

/** Agents see the server's own schema, and the server checks the arguments against it. */
export const foreignInput = (schema: object) =>
  z
    .object({})
    .catchall(z.any())
    .meta({ additionalProperties: undefined, ...schema, type: "object" });
