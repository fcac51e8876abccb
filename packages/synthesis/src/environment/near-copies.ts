import type { Field } from "../domain/field-schema.ts";
import { type Bag, bagOf, overlap, wordsIn } from "./overlap.ts";

/** A near-copy shares this much of either. docs/queries.md says how they were set. */
const NEAR_COPY = { words: 0.5, shapes: 0.75 };

/** The parts of a domain that are compared. Prose is left out, as any of it can be reworded. */
export interface Schemas {
  name: string;
  state: Field;
  tools: Readonly<Record<string, { kind: string; input: Field }>>;
}

interface Traits {
  /** Of the names of tools, arguments and fields. They outlast a change of structure. */
  words: Bag;
  /** The types in each tool's input and each record. They outlast a change of names. */
  shapes: Bag;
}

/**
 * For each domain, how it resembles an earlier one, or `undefined` if it is no near-copy. Only
 * those that are kept count as earlier ones, so each that is dropped has its like in the result.
 */
export function nearCopies(domains: readonly Schemas[]): (string | undefined)[] {
  const kept = new Map<string, Traits>();
  return domains.map((domain) => {
    const ours = traitsOf(domain);
    for (const [name, theirs] of kept) {
      const words = overlap(ours.words, theirs.words);
      const shapes = overlap(ours.shapes, theirs.shapes);
      if (words < NEAR_COPY.words && shapes < NEAR_COPY.shapes) continue;
      return `It shares ${percent(words)} of words and ${percent(shapes)} of shapes with ${name}.`;
    }
    kept.set(domain.name, ours);
    return undefined;
  });
}

const percent = (part: number) => `${Math.round(part * 100)}%`;

function traitsOf({ state, tools }: Schemas): Traits {
  const inputs = Object.values(tools).map(({ input }) => input);
  const names = [state, ...inputs]
    .flatMap(fieldsIn)
    .flatMap(({ properties = {} }) => Object.keys(properties));
  const records = fieldsIn(state).filter(({ properties }) => properties);
  return {
    words: wordsIn([...Object.keys(tools), ...names]),
    shapes: bagOf([
      ...Object.values(tools).map(({ kind, input }) => `${kind} ${shapeOf(input)}`),
      ...records.map(shapeOf),
    ]),
  };
}

/** A field, and all those within it. */
function fieldsIn(field: Field): Field[] {
  const { properties = {}, items, additionalProperties } = field;
  const parts = [...Object.values(properties), items, additionalProperties];
  return [field, ...parts.flatMap((part) => (part ? fieldsIn(part) : []))];
}

function shapeOf({ properties = {}, required = [] }: Field): string {
  return Object.entries(properties)
    .map(
      ([name, field]) => `${field.enum ? "enum" : field.type}${required.includes(name) ? "" : "?"}`,
    )
    .sort()
    .join(" ");
}
