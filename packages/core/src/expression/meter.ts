import { InputError } from "../errors.ts";
import { isJsonObject, type Json, MAX_JSON_DEPTH } from "../json.ts";

/** An expression that does not parse, cannot be evaluated or costs too much. */
export class ExpressionError extends InputError {
  override name = "ExpressionError";
}

/** About a tenth of a second. A 50-turn episode of a built-in task spends under a hundredth. */
const MAX_STEPS = 2_000_000;
const CHARACTERS_PER_STEP = 8;

/** Counts the work of expressions, so that a stranger's task cannot hang or exhaust a process. */
export class Meter {
  spent = 0;

  charge(steps: number): void {
    this.spent += steps;
    if (this.spent > MAX_STEPS) {
      throw new ExpressionError(`costs more than the limit of ${MAX_STEPS} steps`);
    }
  }

  chargeText(text: string): void {
    this.charge(1 + text.length / CHARACTERS_PER_STEP);
  }

  /** Charges a value by its written size, which sharing can make far larger than its memory. */
  chargeSize(value: Json | undefined, depth = 0): void {
    if (depth > MAX_JSON_DEPTH) throw new ExpressionError("gives a value that nests too deeply");
    if (typeof value === "string") this.chargeText(value);
    else this.charge(1);
    const children = isJsonObject(value) ? Object.entries(value).flat() : value;
    if (Array.isArray(children)) for (const child of children) this.chargeSize(child, depth + 1);
  }
}
