import { InputError, isJsonObject, type Json, type JsonObject, parseOwn } from "@detour/core";
import { z } from "zod";
import { schemaFaults } from "../file/schema-faults.ts";
import type { ServedTool } from "../systems/system.ts";
import { type Credential, credentialsOf, schemeSchema, type Tokens } from "./credentials.ts";
import { fromSwagger } from "./from-swagger.ts";
import { type Body, bodyOf, NO_BODY, type Parameter, parametersOf } from "./inputs.ts";
import { Spec } from "./spec.ts";
import { toolSchema } from "./tool-schema.ts";

const READS = ["get", "head", "options", "query"];
const METHODS = [...READS, "post", "put", "patch", "delete", "trace"];

const text = z.coerce.string().nullish();
const serverSchema = z.object({
  url: z.string(),
  variables: z.record(z.string(), z.object({ default: text })).default({}),
});
/** What an operation may take from its path, or from the whole spec. */
const inheritedSchema = z.object({
  servers: z.array(serverSchema).nullish(),
  basePath: text,
  consumes: z.array(z.string()).nullish(),
  security: z.array(z.record(z.string(), z.unknown())).nullish(),
});

export interface Operation extends ServedTool {
  method: string;
  /** The path of the spec's server, such as `/api/v1`. */
  base: string;
  path: string;
  parameters: Parameter[];
  body?: Body;
  /** Whether it is offered without the optional body that the spec gives it. */
  lacksBody: boolean;
  credentials: Credential[];
}

/** What a world sends with every request. */
export interface Access {
  tokens?: Tokens;
  headers: string[];
}

interface Source extends Access {
  spec: Spec;
  root: JsonObject;
  schemes: Record<string, z.infer<typeof schemeSchema>>;
}

/** The operations of an OpenAPI 3 or Swagger 2 file, as tools. One that cannot be offered says why. */
export async function readOperations(file: string, access: Access) {
  const spec = new Spec(file);
  const root = await spec.root();
  if (!isJsonObject(root) || !/^[23]/.test(String(root.openapi ?? root.swagger))) {
    throw new InputError(
      `${file}: is no OpenAPI 3 or Swagger 2 file, as it has no openapi or swagger key with such a version.`,
    );
  }
  const source = { ...access, spec, root, schemes: await schemesOf(root, spec, file) };
  const known = Object.keys(source.schemes);
  const stranger = Object.keys(isJsonObject(access.tokens) ? access.tokens : {}).find(
    (name) => !known.includes(name),
  );
  if (stranger) {
    const has = known.join(", ") || "none";
    throw new InputError(`tokenEnv: ${file} has no security scheme ${stranger}. It has: ${has}.`);
  }

  const operations: Operation[] = [];
  const leftOut: ServedTool[] = [];
  const names = new Set<string>();
  const leaveOut = (name: string, place: string) => (error: unknown) => {
    if (!(error instanceof InputError)) throw error;
    const reason = error.message.replace(/\.$/, "");
    leftOut.push({ name, description: place, schema: {}, isRead: false, leftOut: reason });
    return undefined;
  };
  for (const [path, written] of Object.entries(await spec.follow(root.paths))) {
    if (path.startsWith("x-")) continue;
    const item = (await spec.follow(written).catch(leaveOut(path, path))) ?? {};
    for (const method of METHODS) {
      const own = item[method];
      if (!isJsonObject(own)) continue;
      const byPath = [method, ...(path.match(/\w+/g) ?? [])].join("_");
      const id = String((await spec.follow(own).catch(() => own)).operationId || byPath);
      let name = names.has(id) ? `${id}_${method}` : id;
      for (let count = 2; names.has(name); count++) name = `${id}_${count}`;
      names.add(name);
      const operation = await operationOf({ name, method, path }, item, source).catch(
        leaveOut(name, `${method} ${path}`),
      );
      if (operation) operations.push(operation);
      if (operation?.lacksBody) leaveOut(`${name}_with_a_body`, path)(new InputError(NO_BODY));
    }
  }
  return { operations, leftOut };
}

async function schemesOf(root: JsonObject, spec: Spec, file: string) {
  const { securitySchemes = root.securityDefinitions } = await spec.follow(root.components);
  const schemes: Source["schemes"] = {};
  for (const [name, scheme] of Object.entries(await spec.follow(securitySchemes)))
    schemes[name] = parseOwn(schemeSchema, await spec.follow(scheme), `${file}: ${name}`);
  return schemes;
}

async function operationOf(
  { name, method, path }: Pick<Operation, "name" | "method" | "path">,
  item: JsonObject,
  { spec, root, schemes, tokens, headers }: Source,
): Promise<Operation> {
  if (method === "trace") throw new InputError("TRACE requests cannot be sent");
  const own = await spec.follow(item[method]);
  const { servers, basePath, consumes, security } = parseOwn(
    inheritedSchema,
    { ...root, ...item, ...own },
    "it is malformed",
  );
  const listed: Json[] = [item.parameters ?? [], own.parameters ?? []].flat();
  const followed = await Promise.all(listed.map((one) => spec.follow(one)));
  // An operation's own parameter takes the place of its path's.
  const all = [...new Map(followed.map((one) => [`${one.in} ${one.name}`, one])).values()];
  const inputs = root.swagger ? fromSwagger(all, consumes ?? []) : { ...own, parameters: all };

  // A spec that asks for nothing may still stand behind a gateway that does.
  const bearer = { type: "http" };
  const anyOne = Object.keys(schemes).map((scheme) => ({ [scheme]: [] }));
  const ways = (security ?? (anyOne.length > 0 ? [...anyOne, {}] : [{ bearer }])).map((way) =>
    Object.fromEntries(Object.keys(way).map((scheme) => [scheme, schemes[scheme] ?? bearer])),
  );
  const credentials = credentialsOf(ways, tokens);
  const given = [...credentials, ...headers.map((header) => ({ in: "header", name: header }))];

  const written = await spec.follow(inputs.requestBody);
  const body = await bodyOf(method, written, spec);
  const parameters = await parametersOf(inputs.parameters, { path, given, body, spec });
  const taken = [...parameters.filter(({ fixed }) => fixed === undefined), ...(body ? [body] : [])];
  const properties = Object.fromEntries(taken.map(({ key, schema }) => [key, schema]));
  const required = taken.filter((one) => one.required).map(({ key }) => key);
  const schema = await toolSchema({ type: "object", properties, required }, spec);
  const [fault] = schemaFaults(schema);
  if (fault) throw new InputError(fault);

  const words = await Promise.all(
    [own.summary, own.description].map((one) => (isJsonObject(one) ? spec.at(`${one.$ref}`) : one)),
  );
  const { url = basePath ?? "", variables = {} } = servers?.[0] ?? {};
  const address = url.replace(/\{(.*?)\}/g, (_, variable) => variables[variable]?.default ?? "");
  return {
    name,
    description: words.filter(Boolean).join("\n") || `${method} ${path}`,
    schema,
    isRead: READS.includes(method),
    method,
    base: address
      .replace(/^(?:\w*:)?\/\/[^/]*|^\.(?=\/|$)/, "")
      .replace(/^(?=[^/])/, "/")
      .replace(/\/$/, ""),
    path: path.replace(/^\/?/, "/"),
    parameters,
    body,
    lacksBody: !body && Object.keys(written.content ?? {}).length > 0,
    credentials,
  };
}
