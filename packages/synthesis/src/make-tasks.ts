import { existsSync } from "node:fs";
import { join } from "node:path";
import {
  digest,
  fingerprint,
  formatVersion,
  readJson,
  type Task,
  taskSchema,
  writeJson,
} from "@detour/core";
import { z } from "zod";
import { auditDraft } from "./assessment/audit-draft.ts";
import { certifyDraft } from "./assessment/certify-draft.ts";
import { checkRun } from "./assessment/check-run.ts";
import { planCalls } from "./assessment/plan-calls.ts";
import { findingSchema } from "./funnel.ts";
import type { Order } from "./injection/order.ts";
import { writeTask } from "./injection/write-task.ts";
import { describeDomain } from "./model/describe-domain.ts";
import type { Writer } from "./model/writer.ts";
import { Rejection } from "./rejection.ts";
import { findingOf, isUnfinished, type Outcome, type Workshop } from "./workshop.ts";

const outcomeSchema = z.object({
  format: formatVersion(1),
  product: taskSchema.optional(),
  findings: z.array(findingSchema),
});

interface Options {
  /** Holds each finished order's outcome, so that a resume does not search again. */
  folder: string;
  searchCalls: number;
}

function makeTask(order: Order, writer: Writer, { searchCalls }: Options): Promise<Task> {
  return writeTask(order, writer, async (draft) => {
    const nominal = await planCalls(draft, writer);
    const plans = await checkRun(draft, nominal, writer);
    await auditDraft(draft, writer);
    return certifyDraft(draft, plans, searchCalls);
  });
}

/** Writes, assesses and certifies a task for each order. It gives those that come through. */
export async function makeTasks(
  orders: readonly Order[],
  workshop: Workshop,
  options: Options,
): Promise<Task[]> {
  const made = await workshop.each("tasks", orders, async (order): Promise<Outcome<Task>> => {
    const key = digest({ ...order, domain: describeDomain(order.domain) });
    const path = join(options.folder, `${key}.json`);
    if (existsSync(path)) return readJson(path, outcomeSchema);
    const outcome = await workshop.attempt(order.item, (writer) =>
      makeTask(order, writer, options),
    );
    if (!outcome.findings.some(isUnfinished)) await writeJson(path, { format: 1, ...outcome });
    return outcome;
  });
  const tasks = new Map<string, Task>();
  for (const [at, { item }] of orders.entries()) {
    const task = made[at];
    if (!task) continue;
    const first = tasks.get(fingerprint(task));
    if (!first) tasks.set(fingerprint(task), task);
    else {
      const repeat = new Rejection("certify", "it repeats another task", `It equals ${first.id}.`);
      workshop.findings.push(findingOf(item, repeat));
    }
  }
  return [...tasks.values()];
}
