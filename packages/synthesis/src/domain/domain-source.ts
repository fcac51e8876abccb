import { formatVersion, jsonObjectSchema, taskSchema } from "@detour/core";
import { z } from "zod";
import { objectFieldSchema } from "./field-schema.ts";

const MAX_TOOLS = 32;
export const MAX_CODE_LENGTH = 100_000;

/** It is also a folder's name. */
export const domainNameSchema = z
  .string()
  .regex(/^[a-z][a-z0-9-]{1,39}$/, "must be 2 to 40 lower-case letters, digits and hyphens");

const toolSchema = z.strictObject({
  kind: z.enum(["read", "write"]),
  description: z.string().min(1),
  minutes: z.number().int().min(1).max(1_440).default(1),
  input: objectFieldSchema,
});

/** What a model writes of a domain, beside its code. */
export const designSchema = z.object({
  description: z.string().min(1),
  instructions: z.string(),
  state: objectFieldSchema,
  tools: z
    .record(z.string(), toolSchema)
    .refine((tools) => Object.keys(tools).length <= MAX_TOOLS, `may have ${MAX_TOOLS} tools`)
    .refine(
      (tools) => new Set(Object.values(tools).map(({ kind }) => kind)).size === 2,
      "needs a read tool and a write tool",
    ),
  example: z.strictObject({ time: taskSchema.shape.time, state: jsonObjectSchema }),
});

/** A folder's `domain.json`. */
export const manifestSchema = z.strictObject({
  format: formatVersion(1),
  name: domainNameSchema,
  version: z.number().int().positive(),
  /** The model that wrote it. */
  writtenBy: z.string(),
  ...designSchema.shape,
});

/** All that a synthesised domain is. */
export type DomainSource = z.infer<typeof manifestSchema> & { code: string };
