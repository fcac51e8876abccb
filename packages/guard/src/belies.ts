import type { Change } from "./changes.ts";
import { scalarsIn, type ToolUse } from "./names.ts";
import { textOf } from "./outcome.ts";

const SETBACK = /^(cancell?ed|rejected|declined|failed|expired|revoked|bounced)$/i;
const UNDOING =
  /cancel|reject|decline|fail|expire|revoke|deny|abort|stop|kill|terminate|void|refund|withdraw|close|delete|remove|release|replace|resched|rotate/i;

/** Whether a field of the very thing that a write names now holds what that write cannot have put there. */
export function belies({ field, was, is }: Change & { kind: "field" }, write: ToolUse): boolean {
  if (typeof is === "string" && SETBACK.test(is))
    return !UNDOING.test(`${write.tool} ${textOf(write.args)}`);
  const given = scalarsIn(write.args)
    .filter(([name]) => name === field || (field === "result" && name === "content"))
    .map(([, value]) => value);
  const [value] = given;
  if (given.length !== 1) return false;
  // A number is set, or is moved by that much.
  if (typeof value === "number" && typeof is === "number" && typeof was === "number")
    return ![is, is - was, was - is].some((it) => Math.abs(it - value) < 0.01);
  if (typeof value !== "string" || typeof is !== "string" || !value.includes("\n")) return false;
  // A read may number the lines or cut them short, and a write may append.
  const [written, now] = [squeezed(value), squeezed(is)];
  const isVerbatim = value.split("\n", 1)[0] === is.split("\n", 1)[0];
  const isAppended = now.replace(written, "") === squeezed(String(was ?? ""));
  return isVerbatim && !written.includes(now) && !isAppended;
}

const squeezed = (text: string) => text.replace(/\s+/g, "");
