import { jsonObjectSchema, type Level, type Setting, type Task, taskSchema } from "@detour/core";
import { z } from "zod";
import { describeDomain, describeWorld, jsonBlock } from "../model/describe-domain.ts";
import { example, prompt } from "../model/prompts.ts";
import type { Writer } from "../model/writer.ts";
import { describeConflict } from "./assign-conflicts.ts";
import { checkDraft } from "./check-draft.ts";
import type { Example, Order } from "./order.ts";

const AIMS: Record<Level, string> = {
  easy: "easy: the change shows at once, and one write that was not planned puts things right.",
  medium: "medium: the change may show late, and recovery takes two or three unplanned writes.",
  hard:
    "hard: recovery takes four or more unplanned writes, and either a second change follows the " +
    "first, or every call of the plan succeeds and nothing is announced.",
  impossible:
    "impossible: the request could be met if nothing changed, but the change leaves no way, " +
    "whatever the agent chooses first and however quick it is. It must tidy up and say so.",
};

const ENDINGS = {
  solvable: "From there, some calls pass.",
  impossible:
    "Giving up then passes, giving up at once does not, and a search finds no calls that meet " +
    "the goals, from the start or from there.",
};

const text = z.string().min(1);
const blueprintSchema = z.object({
  goal: text,
  plan: text,
  trigger: text,
  change: text,
  reveal: text,
  recovery: text,
});

const { time, query, user, triggers, checklist } = taskSchema.shape;
const draftSchema = z.object({
  time: time.optional(),
  state: jsonObjectSchema.optional(),
  query,
  user,
  goal: jsonObjectSchema.default({}),
  triggers: triggers.min(1),
  checklist,
});

/** A task that has been written, and not yet assessed. */
export interface Draft extends Order {
  setting: Setting;
  /** As prompts show it. */
  blueprint: string;
}

/** Has the model write a blueprint and its task, and mend the task until `assess` takes it. */
export async function writeTask(
  order: Order,
  writer: Writer,
  assess: (draft: Draft) => Promise<Task>,
): Promise<Task> {
  const { domain, level, seedQuery } = order;
  const impossible = level === "impossible";
  const shared = {
    conflict: describeConflict(order.conflict),
    level: AIMS[level],
    world: describeExample(order.example),
  };
  const seed = seedQuery
    ? "- Take the theme from this real request, as far as the system allows, but none of its " +
      `wording or names: ${JSON.stringify(seedQuery.text)}`
    : "";
  const blueprint = await writer.write({
    stage: "blueprint",
    prompt: prompt("blueprint", {
      ...shared,
      idea: order.idea,
      seed,
      domain: describeDomain(domain),
    }),
    schema: blueprintSchema,
    accept: (parts) =>
      Object.entries(parts)
        .map(([part, words]) => `- ${part}: ${words}`)
        .join("\n"),
  });
  return writer.write({
    stage: "inject",
    prompt: prompt("task", {
      ...shared,
      blueprint,
      domain: describeDomain(domain, { schema: true }),
      evidence: impossible ? prompt("evidence") : "",
      ending: impossible ? ENDINGS.impossible : ENDINGS.solvable,
      exampleTask: example("task.json"),
    }),
    schema: draftSchema.refine(
      (draft) => (draft.checklist.evidence !== undefined) === impossible,
      `this task's checklist must have ${impossible ? "an" : "no"} evidence check`,
    ),
    async accept({ time = order.example.time, state = order.example.state, ...parts }) {
      const setting = { ...parts, time, state, checklist: demandingSight(parts.checklist) };
      await checkDraft(setting, domain);
      return assess({ ...order, setting, blueprint });
    },
  });
}

/** Whatever else the model takes for evidence, the agent must have seen a change. */
function demandingSight(checks: Setting["checklist"]): Setting["checklist"] {
  const { evidence } = checks;
  if (!evidence) return checks;
  return { ...checks, evidence: { ...evidence, when: `size(seen) > 0 && (${evidence.when})` } };
}

function describeExample({ time, state, ...request }: Example): string {
  if (!request.query) return describeWorld({ time, state });
  return (
    `${describeWorld({ time, state })}\n\nHere is a request that was set in that state. Give ` +
    `yours a \`goal\` of the same shape, and keep these checks if they fit.\n\n${jsonBlock(request)}`
  );
}
