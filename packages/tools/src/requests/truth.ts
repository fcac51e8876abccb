import { createClock, type JsonObject, type TaskTime, toJson, unlessRefused } from "@detour/core";
import type { Handler } from "../backend.ts";
import { normalise } from "../cache/normalise.ts";
import { embedded } from "../embedded/handlers.ts";
import { type Input, SPECS, type ToolName } from "../specs.ts";
import { conditionsOf, stateSchema } from "../state.ts";
import type { Conditions } from "../world/conditions.ts";
import type { Reading, Truth } from "./kinds/kind.ts";

/** Traffic and weather are tried at no more than so many minutes of an episode. */
const MAX_MINUTES = 12;

function call<Name extends ToolName>(
  tool: Name,
  input: Input<Name> | undefined,
  conditions: Conditions,
) {
  const handler: Handler<Name> = embedded[tool];
  return input && unlessRefused(() => handler(normalise(input), conditions));
}

/** The embedded world in some state, `end` minutes into a task. */
export function truthOf(time: TaskTime, state: JsonObject, end = 0): Truth {
  const context = {
    state: stateSchema.parse(state),
    now: end,
    clock: createClock(time),
    spend() {},
  };
  const conditions = conditionsOf(context);
  const count = Math.min(MAX_MINUTES, end + 1);
  return {
    conditions,
    minutes: Array.from(
      { length: count },
      (_, at) => conditions.now - Math.round((at * end) / Math.max(1, count - 1)),
    ),
    run<T>(reading: Reading<T>, now = conditions.now): T {
      let step = reading.next();
      while (!step.done) {
        const { tool, args } = step.value;
        step = reading.next(
          call(tool, SPECS[tool].input.safeParse(toJson(args)).data, { ...conditions, now }),
        );
      }
      return step.value;
    },
  };
}
