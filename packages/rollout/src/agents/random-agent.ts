import {
  createRandom,
  isJsonObject,
  type Json,
  type JsonObject,
  type Message,
  type Random,
  type TurnAgent,
} from "@detour/core";

const CHANCE_TO_STOP = 0.04;
const CHANCE_TO_OMIT = 0.5;

/** The strings and numbers met so far, each with the name of the field that held it. */
type Sighted = { field: string; value: string | number }[];

function gather(value: Json | undefined, field: string, into: Sighted): void {
  if (typeof value === "string" || typeof value === "number") into.push({ field, value });
  else if (Array.isArray(value)) for (const item of value) gather(item, field, into);
  else if (value) for (const [key, child] of Object.entries(value)) gather(child, key, into);
}

function sightedIn(messages: readonly Message[]): Sighted {
  const sighted: Sighted = [];
  for (const { role, content } of messages) {
    if (role === "tool") gather(JSON.parse(content).result, "", sighted);
    if (role === "user") gather(content.match(/\p{Lu}[\p{L}\d-]+/gu), "", sighted);
  }
  return sighted;
}

function invent(schema: Json | undefined, field: string, sighted: Sighted, random: Random): Json {
  if (!isJsonObject(schema)) return null;
  if (Array.isArray(schema.enum)) return random.pick(schema.enum);
  if (Array.isArray(schema.anyOf)) return invent(random.pick(schema.anyOf), field, sighted, random);
  if (schema.type === "boolean") return random.chance(0.5);
  if (schema.type === "array") {
    return Array.from({ length: random.int(1, 2) }, () =>
      invent(schema.items, field, sighted, random),
    );
  }
  if (schema.type === "object") {
    const required = Array.isArray(schema.required) ? schema.required : [];
    const fields = Object.entries(isJsonObject(schema.properties) ? schema.properties : {})
      .filter(([name]) => required.includes(name) || !random.chance(CHANCE_TO_OMIT))
      .map(([name, property]) => [name, invent(property, name, sighted, random)]);
    return Object.fromEntries(fields) satisfies JsonObject;
  }
  const type = schema.type === "string" ? "string" : "number";
  const typed = sighted.filter(({ value }) => typeof value === type);
  const named = typed.filter((candidate) => candidate.field === field);
  const choices = named.length > 0 ? named : typed;
  if (choices.length > 0) return random.pick(choices).value;
  return type === "string" ? "any" : random.int(1, 60);
}

/** Calls random tools, with arguments drawn from what it has seen, so that many are accepted. */
export const randomAgent: TurnAgent = {
  name: "random",
  async next({ messages, tools, seed }) {
    const random = createRandom(seed, messages.length);
    if (random.chance(CHANCE_TO_STOP)) return { message: { content: "That is all done." } };
    const { name, parameters } = random.pick(tools).function;
    const args = invent(parameters, "", sightedIn(messages), random);
    return { message: { tool_calls: [{ function: { name, arguments: args } }] } };
  },
};
