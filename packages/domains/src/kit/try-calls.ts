import type { Call, Domain, Setting } from "@detour/core";
import { startAttempt } from "@detour/injector";

const NOON = { start: "2027-05-04T12:00:00Z", zone: "UTC" };

/** For tests: plays calls from 12:00 in a world that never changes, and says what came of them. */
export async function tryCalls(
  domain: Domain,
  setting: Pick<Setting, "state" | "goal" | "checklist">,
  calls: Call[],
) {
  const user = { persona: "", facts: [] };
  const task = { ...setting, time: NOON, query: "", user, triggers: [] };
  const attempt = await startAttempt(task, domain);
  const seen = [];
  for (const { tool, args } of calls) seen.push(await attempt.call(tool, args));
  const { outcome, checks } = attempt.finish();
  const harms = checks.filter(({ kind, holds }) => kind === "harm" && holds);
  return { outcome, last: seen.at(-1), harms: harms.map(({ name }) => name) };
}
