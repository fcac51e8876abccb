import { z } from "zod";
import {
  expressionSchema,
  statePathSchema,
  textExpressionSchema,
} from "../expression/expression.ts";
import { callSchema } from "../world/tool.ts";

const RESERVED_NAMES = ["state", "goal", "now", "call", "result", "firedAt"];

const variableSchema = z
  .string()
  .regex(/^[A-Za-z]\w{0,39}$/)
  .refine((name) => !RESERVED_NAMES.includes(name), "this name is taken by a built-in variable");

const repeat = {
  /** A list. The effect is made once for each of its items, which it sees as `item`. */
  each: expressionSchema.optional(),
};

const EFFECT_SHAPES =
  "must be { set, to }, { insert, value }, { remove }, { disable, reason } or { enable }, " +
  'with each value a string, such as to: "false"';

const effectSchema = z.union(
  [
    /** Changes a field that exists. */
    z.strictObject({ set: statePathSchema, to: textExpressionSchema, ...repeat }),
    /** Adds a record to a map. */
    z.strictObject({ insert: statePathSchema, value: expressionSchema, ...repeat }),
    z.strictObject({ remove: statePathSchema, ...repeat }),
    /** Makes a tool refuse every call, with the given words. */
    z.strictObject({ disable: z.string(), reason: z.string().min(1) }),
    z.strictObject({ enable: z.string() }),
  ],
  { error: EFFECT_SHAPES },
);
export type Effect = z.infer<typeof effectSchema>;

const effectsSchema = z.array(effectSchema).max(64);

const triggerSchema = z
  .strictObject({
    id: z.string().min(1).max(80),
    mode: z.enum(["always_once", "conditional_guarded"]),
    /**
     * Before or after a call, at a minute, as a `wait` ends, or once the user has been asked. A `pause`
     * is whatever leaves the agent's reads stale: a write that changes something, or a question after a read.
     */
    phase: z.enum(["before", "after", "clock", "wait", "asked", "pause"]),
    /** An earlier trigger that must have fired. This one sees its bindings, and `firedAt`. */
    follows: z.string().optional(),
    /** For the clock phase: the minute. If `when` does not hold then, it never fires. */
    at: expressionSchema.optional(),
    when: expressionSchema.optional(),
    /** It fires only when the checklist is met: every goal, and no harm. */
    passing: z.literal(true).optional(),
    /** Values captured as it fires. They may use one another, in any order. */
    bind: z.record(variableSchema, expressionSchema).optional(),
    /**
     * Real calls that someone else makes, in a world. An argument that is all `${…}` is CEL. If the
     * first is refused, the trigger has not fired, unless that call is `required`.
     */
    rival: z
      .array(callSchema.extend({ required: z.literal(true).optional() }))
      .min(1)
      .max(16)
      .optional(),
    /** Before a call: an outage refuses it, and with a lost reply it is made and seems to fail. */
    fault: z.enum(["outage", "lost_reply"]).optional(),
    /** With none, no rival and no fault, the trigger only arms those that follow it, and is not logged. */
    effects: effectsSchema,
    /** Text that the agent gets with its next tool result. Without it, the change is unannounced. */
    notice: textExpressionSchema.optional(),
    /** A guarded trigger is undone when this holds, or at the minute `untilAt`. */
    until: expressionSchema.optional(),
    untilAt: expressionSchema.optional(),
    undo: effectsSchema.optional(),
  })
  .superRefine((trigger, context) => {
    const fault = (message: string) => context.addIssue({ code: "custom", message });
    if ((trigger.phase === "clock") !== (trigger.at !== undefined)) {
      fault("a clock trigger needs `at`, and no other may have it");
    }
    const ends = trigger.until !== undefined || trigger.untilAt !== undefined;
    if (trigger.mode === "conditional_guarded" && !(ends && trigger.undo)) {
      fault("a guarded trigger needs `undo`, and `until` or `untilAt`");
    }
    if (trigger.mode === "always_once" && (ends || trigger.undo)) {
      fault("only a guarded trigger may have `until`, `untilAt` or `undo`");
    }
  });
export type Trigger = z.infer<typeof triggerSchema>;

export const triggersSchema = z
  .array(triggerSchema)
  .max(64)
  .superRefine((triggers, context) => {
    const earlier = new Set<string>();
    for (const [index, { id, follows }] of triggers.entries()) {
      const fault = (message: string) =>
        context.addIssue({ code: "custom", message, path: [index] });
      if (earlier.has(id)) fault(`two triggers have the id ${id}`);
      if (follows !== undefined && !earlier.has(follows)) {
        fault(`${id} follows ${follows}, which is not listed before it`);
      }
      earlier.add(id);
    }
  });
