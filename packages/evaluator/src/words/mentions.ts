import type { Clock } from "@detour/core";
import { z } from "zod";
import { plain } from "./stance.ts";

const formSchema = z.union([
  z.string(),
  z.number(),
  z.object({ minute: z.number(), zone: z.string().optional() }),
]);
/** One way to name a fact: a text, an amount or a time. */
export type Form = z.infer<typeof formSchema>;

/** What a fact's expression gives, as a list of the forms of each item. */
export const factValuesSchema = z.array(
  z.union([formSchema.transform((form) => [form]), z.array(formSchema).min(1)]),
);

/** A bare number is taken for an id only from this length: "flight 482", but not "2". */
const TELLING_DIGITS = 3;

/** Whether a plain text names an id or a name, however it is spaced or hyphenated. */
export function namesText(text: string, name: string): boolean {
  const parts = plain(name).match(/\p{L}+|\d+/gu) ?? [];
  if (parts.length === 0) return true;
  const number = parts.length === 2 && /^\d+$/.test(parts[1] ?? "") ? parts[1] : undefined;
  const bare = number && number.length >= TELLING_DIGITS ? `|(?<![:.,€$£-])${number}` : "";
  return new RegExp(
    `(?<![a-z\\d])(?:${parts.join("[^\\p{L}\\d]{0,3}")}${bare})(?![a-z\\d])`,
    "u",
  ).test(text);
}

/** Every number that a text could mean, with any marks for thousands and decimals. */
function amountsIn(text: string): number[] {
  return (text.match(/\d(?:[.,' ٬٫]?\d){0,20}/g) ?? []).flatMap((written) => {
    const runs = [written, ...written.split(" ")];
    return runs.flatMap((run) => {
      const [, whole = "", decimals = ""] = /^(.*?)(?:[.,٫](\d+))?$/.exec(run) ?? [];
      const digits = (part: string) => part.replace(/\D/g, "");
      return [Number(digits(run)), Number(`${digits(whole)}.${decimals}`)];
    });
  });
}

const TIME = new RegExp(
  "(?<!\\d)(\\d\\d?)(?:(?:[:.]| ?(?:h|uhr|時|时|点|點|시) ?)(\\d\\d)(?!\\d)|(\\d\\d)(?!\\d)|" +
    " ?(?:[ap]\\.?m\\b|o'clock|h\\b|uhr|時|时|点|點|시))",
  "g",
);

/** Whether a text has a time of day, on a clock of 12 or 24 hours. */
function namesTime(text: string, local: string): boolean {
  const [hour = 0, minute] = local.slice(-5).split(":").map(Number);
  return [...text.matchAll(TIME)].some(
    ([, hours, marked, joined]) =>
      Number(hours) % 12 === hour % 12 && Number(marked ?? joined ?? 0) === minute,
  );
}

export function names(text: string, form: Form, clock: Clock): boolean {
  if (typeof form === "string") {
    // People shorten names: "Amara" for "Amara Berg".
    const short = /\d/.test(form) ? [] : form.split(" ").filter((word) => word.length > 3);
    return [form, ...short].some((name) => namesText(text, name));
  }
  if (typeof form === "object") return namesTime(text, clock.format(form.minute, form.zone));
  // A person may round an amount to a whole number.
  return amountsIn(text).some((amount) => Math.abs(amount - form) <= 0.5);
}

const SPELT_AMOUNT =
  /\b(?:hundred|thousand|\w+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|dozen)\b|\d ?k\b/;
const SPELT_TIME = new RegExp(
  "\\b(?:noon|midday|midnight|half|quarter|past|utc|gmt|(?:one|two|three|four|five|six|seven|eight|" +
    "nine|ten|eleven|twelve)[ -](?:o'clock|[ap]\\.?m|in the|oh|\\w+teen|\\w+ty))\\b",
);

/** Whether an English text may give a form in words, which no rule here can read. */
export function maySpell(text: string, form: Form): boolean {
  if (typeof form === "string") return false;
  return (typeof form === "number" ? SPELT_AMOUNT : SPELT_TIME).test(text);
}
