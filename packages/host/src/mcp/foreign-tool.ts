import { jsonSchema } from "@detour/core";
import { z } from "zod";

/** Chat APIs allow fewer characters in a tool's name than MCP does. */
export const chatName = (name: string) => name.replace(/[^\w-]/g, "_");

/** Agents see the server's own schema, and the server checks the arguments against it. */
export const foreignInput = (schema: object) =>
  z
    .object({})
    .catchall(jsonSchema)
    .meta({ additionalProperties: undefined, ...schema });
