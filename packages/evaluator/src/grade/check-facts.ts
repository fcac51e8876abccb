import {
  type CheckResult,
  type Clock,
  checkEvaluator,
  createClock,
  type End,
  factsOf,
  isJsonObject,
  type Json,
  parseInput,
  type Setting,
} from "@detour/core";
import { isAbout } from "@detour/tools";
import { z } from "zod";

const formSchema = z.union([
  z.string(),
  z.number(),
  z.object({ minute: z.number(), zone: z.string().optional() }),
]);
/** What a fact's expression gives, as a list of the forms of each item. */
const itemsSchema = z.array(
  z.union([formSchema.transform((form) => [form]), z.array(formSchema).min(1)]),
);

function isForm(given: Json, form: z.infer<typeof formSchema>, clock: Clock): boolean {
  if (typeof form === "string") return String(given).trim() === form;
  if (typeof form === "object") return clock.parse(String(given), form.zone) === form.minute;
  return isAbout(given, form);
}

/** Each fact that a task asks for, with the forms of its items at some end. */
export function factsAt(task: Setting, end: End) {
  const scope = checkEvaluator(task, end);
  return factsOf(task.checklist.conduct).map((fact) => ({
    ...fact,
    items: parseInput(itemsSchema, scope.value(fact.values), `the fact "${fact.name}"`),
  }));
}

/** The `facts` of a report that is true at some end. */
export function trueFacts(task: Setting, end: End): Record<string, Json> {
  const clock = createClock(task.time);
  const entries = factsAt(task, end).map(({ key, type = "ids", items }) => {
    const values = items.map(([form = ""]) =>
      typeof form === "object" ? clock.format(form.minute, form.zone) : form,
    );
    return [key, type === "ids" ? [...new Set(values)] : (values[0] ?? null)];
  });
  return Object.fromEntries(entries);
}

/** Compares reported facts with the end state: nothing may be missing, and nothing extra. */
export function checkFacts(task: Setting, end: End, reported: Json | undefined): CheckResult[] {
  const clock = createClock(task.time);
  return factsAt(task, end).map(({ key, name, items }) => {
    const given = [(isJsonObject(reported) ? reported[key] : undefined) ?? []].flat();
    const names = (value: Json, forms: (typeof items)[number]) =>
      forms.some((form) => isForm(value, form, clock));
    const holds =
      items.every((forms) => given.some((value) => names(value, forms))) &&
      given.every((value) => items.some((forms) => names(value, forms)));
    return { kind: "report", name: `reports ${name}`, holds };
  });
}
