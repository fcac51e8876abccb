import {
  expressionSchema,
  faultSchema,
  formatVersion,
  jsonObjectSchema,
  jsonSchema,
  MAX_USER_TURNS,
  caseSchema as taskSchema,
} from "@detour/core";
import { wordsOf } from "@detour/host";
import { z } from "zod";

const text = z.string().min(1);
const names = z.array(text);
const word = z.union([z.string(), z.number().transform(String)], {
  error: ({ input }) => `${input == null ? "missing" : "wrong type"} (string or number expected)`,
});
const call = z.strictObject({ tool: text, args: jsonObjectSchema.default({}) });
const reads = z.record(z.string(), call);
const url = z.string().regex(/^https?:\/\/\S+$/, "not an http or https URL");

/** Values by name, or the names of variables to pass on, or a list of both. */
const values = z.record(z.string(), word);
const env = z.union([values.transform((one) => [one]), z.array(z.union([text, values]))]);

const command = z.union([text.transform(wordsOf), z.array(word).min(1)]);

const served = {
  env: env.default([]),
  /** A command that starts the server at `url`, on `${port}`. */
  start: command.optional(),
  /** Sent with every request. A value may hold `${VARIABLE}`. */
  headers: values.optional(),
  /** The name of the variable that holds a bearer token. */
  tokenEnv: text.optional(),
};

const mcpSchema = z
  .strictObject({
    command: text.optional(),
    args: z.array(word).default([]),
    url: url.optional(),
    ...served,
  })
  .refine(({ command, url }) => (command === undefined) !== (url === undefined), {
    error: "give command or url, and not both",
  })
  .refine(({ command, start }) => !(command && start), { error: "start goes with url" });

const openapiSchema = z.strictObject({
  spec: text,
  url,
  ...served,
  /** The variable that holds the API's secret, or one for each of its security schemes. */
  tokenEnv: z.union([text, z.record(z.string(), text)]).optional(),
});

const pythonSchema = z.strictObject({
  object: z
    .string()
    .regex(/^[\w./-]+(?::[\w.]+)?$/, "write it as module or module:name, such as shop:Shop"),
  /** The interpreter. */
  command: text.default("python3"),
  env: served.env,
});

const javascriptSchema = z.strictObject({
  module: text,
  /** Without it, all that the module exports. */
  export: text.optional(),
  /** What runs it, such as `tsx`. */
  command: command.optional(),
  env: served.env,
});

const kindsSchema = z.strictObject({
  mcp: mcpSchema.optional(),
  openapi: openapiSchema.optional(),
  python: pythonSchema.optional(),
  javascript: javascriptSchema.optional(),
});
export type Kinds = z.infer<typeof kindsSchema>;
export const KINDS = kindsSchema.keyof().options;

const setting = z.union([z.string(), z.number(), z.boolean()]).transform(String);
/** As MCP clients have them. Each client adds keys of its own, such as `autoApprove`. */
export const mcpEntriesSchema = z.record(
  z.string(),
  z.object({
    command: text.optional(),
    args: z.array(setting).default([]),
    env: z.record(z.string(), setting).default({}),
    envFile: text.optional(),
    cwd: text.optional(),
    url: text.optional(),
    serverUrl: text.optional(),
    httpUrl: text.optional(),
    headers: z.record(z.string(), setting).default({}),
    disabled: z.boolean().optional(),
  }),
);
export type McpEntries = z.infer<typeof mcpEntriesSchema>;

const checkSchema = z.preprocess(
  (check) => (typeof check === "string" ? { that: check } : check),
  z
    .strictObject({
      name: text.optional(),
      that: expressionSchema.optional(),
      module: text.optional(),
      export: text.default("default"),
    })
    .refine(({ that, module }) => (that === undefined) !== (module === undefined), {
      error: "a check is CEL, { name, that: CEL } or { module, export }",
    }),
);

const changeSchema = z.strictObject({
  after: text,
  nth: z.number().int().min(1).max(8).default(1),
  when: expressionSchema.optional(),
  calls: z.array(call).min(1).max(16),
});

const caseSchema = z.strictObject({
  id: word.pipe(taskSchema.shape.id),
  /** A list is the user's turns, in order. */
  query: z.union([text, z.array(text).min(1).max(MAX_USER_TURNS)]),
  user: taskSchema.shape.user.optional(),
  setup: z.array(call.extend({ as: text.optional() })).default([]),
  /** In place of the world's. */
  state: reads.optional(),
  changes: z.array(changeSchema).max(8).default([]),
  fault: faultSchema.optional(),
  expect: z.array(checkSchema).max(64).default([]),
  rubric: text.optional(),
});
export type WrittenCase = z.infer<typeof caseSchema>;

export const worldSchema = z
  .strictObject({
    format: formatVersion(1).optional(),
    name: text,
    /** The standing rules of the place, added to the agent's system prompt. */
    instructions: z.string().default(""),
    ...kindsSchema.shape,
    servers: z
      .record(
        z.string(),
        kindsSchema.refine((kinds) => Object.keys(kinds).length === 1, {
          error: `give one of ${KINDS.join(", ")}`,
        }),
      )
      .optional(),
    /** An MCP client's config file, or its entries. */
    mcpServers: z.union([text, mcpEntriesSchema]).optional(),
    /** What each scratch folder starts with: a copy of a folder, then these texts or JSON values. */
    copy: text.optional(),
    files: z.record(z.string(), jsonSchema).default({}),
    /** Calls that empty an instance, which can then be used again. */
    reset: z.array(call).optional(),
    testSystem: z.boolean().default(false),
    timeoutSeconds: z.number().positive().max(3_600).default(60),
    /** Tools that change nothing. One that also writes has CEL over its `args` that says when it does not. */
    reads: z
      .array(z.union([text, z.strictObject({ tool: text, when: expressionSchema })]))
      .default([]),
    /** The tools that the agent is offered, where `*` stands for any letters. The default is all. */
    tools: names.optional(),
    hidden: names.default([]),
    /** The writes that `fuzz` may give to a rival. The default is all. A whole call is tried as it is. */
    rivals: z.array(z.union([text, call])).optional(),
    state: reads.default({}),
    cases: z.array(caseSchema).default([]),
  })
  .refine((world) => KINDS.some((kind) => world[kind]) || world.servers || world.mcpServers, {
    error: `give a server, under ${KINDS.join(", ")}, servers or mcpServers`,
  });
export type WorldSettings = z.infer<typeof worldSchema>;
