import { type ASTNode, parse } from "@marcbachmann/cel-js";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import { messageOf } from "../errors.ts";
import type { Json, JsonObject } from "../json.ts";
import { compileNode, type Frame, type Step } from "./compile-node.ts";
import { ExpressionError, Meter } from "./meter.ts";
import { asBoolean, asList, asNumber, asString } from "./operations.ts";

const MAX_SOURCE_LENGTH = 4_000;
const MAX_SOURCE_SHOWN = 120;
const STEPS_PER_COPIED_FIELD = 4;

// Tasks share most of their expressions, and compiling is pure, so one cache serves them all.
const compiledValues = new LRUCache<string, Step>({
  max: 4_096,
  memoMethod: (source) => compileNode(parse(source).ast),
});
const compiledPaths = new LRUCache<string, Step[]>({
  max: 4_096,
  memoMethod: (source) => compilePath(parse(source).ast),
});

function compilePath(node: ASTNode): Step[] {
  if (node.op === "id" && node.args === "state") return [];
  if (node.op === ".") return [...compilePath(node.args[0]), () => node.args[1]];
  if (node.op === "[]") return [...compilePath(node.args[0]), compileNode(node.args[1])];
  throw new ExpressionError("is not a field of the state, such as state.flights[id].status");
}

function explain(source: string, error: unknown): ExpressionError {
  const shown = source.length > MAX_SOURCE_SHOWN ? `${source.slice(0, MAX_SOURCE_SHOWN)}…` : source;
  const reason = messageOf(error).split("\n")[0];
  const verdict = error instanceof ExpressionError ? reason : `is not valid CEL (${reason})`;
  return new ExpressionError(`the expression \`${shown}\` ${verdict}`);
}

/** Evaluates CEL expressions over one set of variables, and charges them to one meter. */
export class Evaluator {
  readonly #frame: Frame;

  constructor(variables: JsonObject, meter = new Meter()) {
    this.#frame = { variables, locals: [], meter };
  }

  /** An evaluator that sees these variables too, and shares the meter. */
  with(variables: JsonObject): Evaluator {
    return new Evaluator({ ...this.#frame.variables, ...variables }, this.#frame.meter);
  }

  value(source: string): Json {
    return this.#run(source, (value) => {
      this.#frame.meter.chargeSize(value);
      return value;
    });
  }

  holds(source: string): boolean {
    return this.#run(source, asBoolean);
  }

  number(source: string): number {
    return this.#run(source, asNumber);
  }

  text(source: string): string {
    return this.#run(source, asString);
  }

  list(source: string): Json[] {
    return this.#run(source, asList);
  }

  /** The keys that an expression such as `state.flights[id].status` goes through. */
  path(source: string): (string | number)[] {
    try {
      const keys = compiledPaths.memo(source).map((step) => step(this.#frame));
      return keys.map((key) => (typeof key === "number" ? key : asString(key)));
    } catch (error) {
      throw explain(source, error);
    }
  }

  /** Charges for copying one level of a map or a list, as each change to the state does. */
  chargeCopy(holder: Json | undefined): void {
    this.#frame.meter.charge(Object.keys(holder ?? {}).length * STEPS_PER_COPIED_FIELD);
  }

  #run<T>(source: string, convert: (value: Json) => T): T {
    try {
      return convert(compiledValues.memo(source)(this.#frame));
    } catch (error) {
      throw explain(source, error);
    }
  }
}

function sourceSchema(compile: (source: string) => unknown) {
  return z
    .string()
    .max(MAX_SOURCE_LENGTH, { abort: true })
    .superRefine((source, context) => {
      try {
        compile(source);
      } catch (error) {
        context.addIssue({ code: "custom", message: explain(source, error).message });
      }
    });
}

export const expressionSchema = sourceSchema((source) => compiledValues.memo(source));
export const statePathSchema = sourceSchema((source) => compiledPaths.memo(source));
