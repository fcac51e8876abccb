// Whether FastAPI, openapi-core and Prism get from Detour the values that were meant, in every style.
// Usage: tsx scripts/bench/worlds/styles.ts OUT [PYTHON]. With no PYTHON, it makes a venv in OUT.
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import {
  canonicalJson,
  type Desk,
  isJsonObject,
  type Json,
  type JsonObject,
  writeJson,
} from "@detour/core";
import { evaluate } from "@detour/workflows";
import { readOperations } from "../../../packages/environments/src/openapi/read-operations.ts";
import { requestOf } from "../../../packages/environments/src/openapi/request-of.ts";

const out = resolve(process.argv[2] ?? "runs/styles");
const python = process.argv[3] ?? join(out, "venv/bin/python");
if (!process.argv[3]) {
  execFileSync("python3", ["-m", "venv", join(out, "venv")]);
  execFileSync(python, "-m pip install fastapi uvicorn python-multipart openapi-core".split(" "));
}
execFileSync("npm", [
  "install",
  "--ignore-scripts",
  "--prefix",
  out,
  "@stoplight/prism-cli@5.14.2",
  "swagger-client@3.35.7",
]);

const text = { type: "string" };
const SHAPES = {
  text: [text, "a+b&c%é"],
  list: [{ type: "array", items: text }, ["a+b", "c&d"]],
  object: [
    { type: "object", properties: { R: { type: "integer" }, G: text } },
    { R: 100, G: "a+b&c" },
  ],
} satisfies Record<string, [JsonObject, Json]>;
/** Each place, style, `explode` and shape for which the standard gives an example. */
const STYLES = [
  ...[
    "path simple",
    "path label",
    "path matrix",
    "query form",
    "header simple",
    "body form",
  ].flatMap((start) =>
    ["false", "true"].flatMap((explode) =>
      Object.keys(SHAPES).map((shape) => `${start} ${explode} ${shape}`),
    ),
  ),
  ...["query", "body"].flatMap((place) => [
    ...["space", "pipe"].flatMap((sign) =>
      ["list", "object"].map((shape) => `${place} ${sign}Delimited false ${shape}`),
    ),
    `${place} deepObject true object`,
  ]),
  ...["true text", "false text", "false list", "false object"].map((end) => `cookie form ${end}`),
];

/** A schema that takes one value. Prism tells nothing but whether a request is valid. */
function only(value: Json | undefined): JsonObject {
  if (Array.isArray(value)) return { type: "array", items: text, enum: [value] };
  if (!isJsonObject(value)) return { type: typeof value, enum: [value ?? null] };
  const properties = Object.fromEntries(
    Object.entries(value).map(([key, part]) => [key, only(part)]),
  );
  return { type: "object", properties, required: Object.keys(value) };
}

const paths: JsonObject = {};
const strictPaths: JsonObject = {};
const calls: Record<string, JsonObject> = {};
for (const line of STYLES) {
  const [place, style, exploded, shape] = line.split(" ");
  const [schema = {}, written] = Object.entries(SHAPES).find(([name]) => name === shape)?.[1] ?? [];
  const value = shape === "text" && /header|cookie/.test(line) ? "a+b&c" : written;
  const [name, explode] = [line.replaceAll(" ", "_"), exploded === "true"];
  const path = `/styles/${name}${place === "path" ? "/{color}" : ""}`;
  for (const [reader, all, color] of [
    ["core", paths, schema],
    ["prism", strictPaths, only(value)],
  ] as const) {
    const form = {
      schema: { type: "object", properties: { color }, required: ["color"] },
      encoding: { color: { style, explode } },
    };
    const inputs =
      place === "body"
        ? {
            requestBody: { required: true, content: { "application/x-www-form-urlencoded": form } },
          }
        : {
            parameters: [
              { name: "color", in: place, required: true, style, explode, schema: color },
            ],
          };
    const operationId = `${reader}-${name}`;
    all[path] = { post: { operationId, ...inputs, responses: { 200: { description: "Valid" } } } };
    calls[operationId] = place === "body" ? { body: { color: value } } : { color: value };
  }
}
const LONG = "9223372036854775807";
Object.assign(calls, {
  places: { name: "é ?#%", tags: ["a,b", "c d&e"], on: false, trace: "a, b", tenant: "t-1" },
  form: { body: { name: "é &=+", sizes: [1, 2] } },
  upload: { body: { file: "one\ntwo é", note: "n" } },
  long_ids: { id: LONG, body: { id: LONG, parts: [{ id: LONG }] } },
  optional: {},
  moved: { body: { id: 1, parts: [] } },
  ...Object.fromEntries(
    ["basic", "bearer", "key_header", "key_query", "key_cookie"].map((name) => [name, {}]),
  ),
});

const spec = join(out, "styles.json");
const head = { openapi: "3.1.0", info: { title: "Styles", version: "1" } };
await writeJson(spec, { ...head, paths });
await writeJson(join(out, "strict.json"), { ...head, paths: strictPaths });
const env = { STYLES: spec, PYTHONPATH: fileURLToPath(new URL(".", import.meta.url)) };
const program = "import json, styles; print(json.dumps(styles.app.openapi()))";
const described = execFileSync(python, ["-Bc", program], { env, encoding: "utf8" });
await writeJson(join(out, "fastapi.json"), JSON.parse(described));

process.env.STYLES_LOGIN = "ann:a b&c";
const url = `http://127.0.0.1:\${port}`;
const start = [python, "-m", "uvicorn", "styles:app", "--port", `\${port}`];
const served = { url, start, env: { ...env, PYTHONDONTWRITEBYTECODE: "1" } };
const world = join(out, "world.json");
await writeJson(world, {
  name: "styles",
  servers: {
    core: { openapi: { spec, ...served } },
    prism: {
      openapi: {
        spec: "strict.json",
        url,
        start: `node_modules/.bin/prism mock strict.json --port \${port}`,
      },
    },
    fastapi: { openapi: { spec: "fastapi.json", tokenEnv: "STYLES_LOGIN", ...served } },
  },
  cases: Object.keys(calls).map((id) => ({ id, query: id, expect: ["answer == 'As meant.'"] })),
  reset: [],
});

async function run({ query, call }: Desk): Promise<string> {
  const { result, error } = await call(query, calls[query]);
  const isRight = query.startsWith("prism-")
    ? !error
    : canonicalJson(result) === canonicalJson(calls[query]);
  return isRight ? "As meant." : "Not as meant.";
}
const { rows } = await evaluate({ world, agent: { run }, runs: 1, concurrency: 1 });
const right = rows.filter(({ outcome }) => outcome === "pass").map(({ taskId }) => taskId);
for (const reader of ["core", "prism", "fastapi"]) {
  const own = Object.keys(calls).filter((id) => (/^(\w+)-/.exec(id)?.[1] ?? "fastapi") === reader);
  const wrong = own.filter((id) => !right.includes(id));
  console.log(`${reader}: ${own.length - wrong.length} of ${own.length} as meant.`, ...wrong);
}
const names = STYLES.map((line) => line.replaceAll(" ", "_"));
const unread = names.filter((name) => !right.some((id) => id.endsWith(`-${name}`)));
console.log(`${names.length - unread.length} of ${names.length} were read by one at least.`);

// What neither reads is compared with the request that Swagger UI's client writes.
const { buildRequest } = createRequire(world)("swagger-client");
const { operations } = await readOperations(spec, { headers: [] });
for (const operation of operations.filter(({ name }) => unread.includes(name.slice(5)))) {
  const args = calls[operation.name] ?? {};
  const { route, body = "" } = requestOf(operation, args);
  const theirs = buildRequest({
    spec: { ...head, paths },
    operationId: operation.name,
    parameters: args,
    requestBody: args.body,
  });
  const [one, other] = [route + body, theirs.url + (theirs.body ?? "")];
  console.log(operation.name.slice(5), one === other ? "is the same" : `${one} is not ${other}`);
}
