import type { EpisodeRow, LabelledTask } from "@detour/evaluator";
import { printable } from "./printable.ts";

/** XML has no way to write most control characters, or half of a surrogate pair. */
const UNWRITABLE = /[^\t\n\r\u0020-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

function attributes(values: Record<string, string | number>): string {
  const quoted = Object.entries(values).map(([name, value]) => {
    const text = printable(String(value)).replace(UNWRITABLE, "\uFFFD");
    return `${name}="${text.replace(/[&<>"\t\n\r]/g, (mark) => `&#${mark.charCodeAt(0)};`)}"`;
  });
  return quoted.join(" ");
}

function verdictOf({ outcome, diagnosis, error = "" }: EpisodeRow): string {
  if (outcome === "error") return `<error ${attributes({ message: error })}/>`;
  if (!diagnosis) return "";
  const message = `Turn ${diagnosis.turn}: ${diagnosis.reason}`;
  return `<failure ${attributes({ type: diagnosis.mode, message })}/>`;
}

/** JUnit XML, with a test case for each episode. */
export function* junitOf(
  agent: string,
  tasks: ReadonlyMap<string, LabelledTask>,
  rows: readonly EpisodeRow[],
): Generator<string> {
  const count = (outcome: string) => rows.filter((row) => row.outcome === outcome).length;
  const totals = { tests: rows.length, failures: count("fail"), errors: count("error") };
  yield '<?xml version="1.0" encoding="UTF-8"?>\n';
  yield `<testsuites ${attributes({ name: "detour", ...totals })}>\n`;
  yield `  <testsuite ${attributes({ name: agent, ...totals })}>\n`;
  for (const row of rows) {
    const { domain, level } = tasks.get(row.taskId) ?? {};
    const classname = domain ? `${domain.name}.${level}` : "imported";
    yield `    <testcase ${attributes({ classname, name: row.id })}>${verdictOf(row)}</testcase>\n`;
  }
  yield "  </testsuite>\n</testsuites>\n";
}
