import { scalarsIn, type ToolUse } from "./names.ts";
import { isObject, type Outcome, textOf } from "./outcome.ts";

const IDEMPOTENCY_KEY = /idempoten/i;
const MAX_KEPT = 128;

interface Try {
  error: string;
  keys: string;
  /** When it ended, and when the first read after it began, counted in the agent's calls. */
  endedAt: number;
  lookedAt: number;
}

/** A write with a new idempotency key is still the same write. */
function callIn({ tool, args }: ToolUse): string {
  const given = isObject(args) && Object.entries(args).filter(([it]) => !IDEMPOTENCY_KEY.test(it));
  return `${tool} ${textOf(given ? Object.fromEntries(given) : (args ?? {}))}`;
}

const keysIn = ({ args }: ToolUse) =>
  scalarsIn(args)
    .flatMap(([field, value]) => (IDEMPOTENCY_KEY.test(field) && value) || [])
    .join();

/** The writes that ended with no answer, and so may or may not have been made. */
export class Unanswered {
  constructor(private readonly tries = new Map<string, Try>()) {}

  sawWrite(use: ToolUse, outcome: Outcome, endedAt: number): void {
    if (this.tries.size > 0) this.tries.delete(callIn(use));
    if (outcome.kind === "answered" || outcome.kind === "refused") return;
    const { error } = outcome;
    this.tries.set(callIn(use), { error, keys: keysIn(use), endedAt, lookedAt: Infinity });
    for (const [oldest] of this.tries) if (this.tries.size > MAX_KEPT) this.tries.delete(oldest);
  }

  sawLook(beganAt: number): void {
    for (const [call, last] of this.tries) {
      if (last.endedAt < beganAt && beganAt < last.lookedAt)
        this.tries.set(call, { ...last, lookedAt: beganAt });
    }
  }

  /** How the last try ended, if this write repeats it with no look and no idempotency key to make it safe. */
  errorBefore(use: ToolUse, sentAt: number): string | undefined {
    const last = this.tries.size > 0 ? this.tries.get(callIn(use)) : undefined;
    if (!last || last.lookedAt < sentAt) return undefined;
    return last.keys && last.keys === keysIn(use) ? undefined : last.error;
  }

  copy(): Unanswered {
    return new Unanswered(new Map(this.tries));
  }
}
