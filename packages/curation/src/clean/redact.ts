import { withoutSecrets } from "@detour/core";
import { withoutStatedIdentity } from "./stated-identity.ts";
import { withoutStatedSecrets } from "./stated-secrets.ts";

/** What redaction leaves in the place of a detail. */
export const MARKS = /\[(?:email|phone|card|id|name|address|birthday|secret(?::[\w-]+)?)\]/g;

// Latin letters only: Chinese puts no space between an address and the words around it.
const EMAIL =
  /[\w.%+'\u00c0-\u024f-]{1,64}(?:@|%40)[a-z\d\u00c0-\u024f-]{1,63}(?:\.[a-z\d-]{1,63})*\.[a-z]{2,}/gi;

const LINK = String.raw`(?:\s|[:#.=是为]|number|num|no|is|号码|号){0,8}`;
const NAMED_ID = new RegExp(
  String.raw`((?:\b(?:passport|ssn|social security|national id|id card|id(?= n)|licen[cs]e|national insurance|account|iban)|护照|身份证|证件|驾照|驾驶证)${LINK})` +
    String.raw`([a-z]{0,3}\d(?:[a-z\d]|[ -](?=\d{2})){5,24})`,
  "gi",
);
const NAMED_PHONE = new RegExp(
  String.raw`((?:\b(?:phone|tel|telephone|mobile|cell|whatsapp|my number|(?:call|text|reach|ring) (?:me|us) (?:at|on))|电话|手机)${LINK})` +
    String.raw`(\+?\(?\d(?:[ ().-]{0,2}\d){6,14})(?![\d:])`,
  "gi",
);

/** A number on its own: not a piece of a code, a decimal, a price, a date or a time. */
function alone(pattern: string): RegExp {
  return new RegExp(
    String.raw`(?<![A-Za-z\d$€£¥₩₹]|\d[.:/-])(?:${pattern})(?![A-Za-z\d]|[.:/-]\d)`,
    "g",
  );
}

const ID = alone(
  [
    String.raw`[1-8]\d{5}(?:19|20)\d\d(?:0[1-9]|1[0-2])[0-3]\d{4}[\dXx]`, // Chinese resident
    String.raw`\d{3}-\d\d-\d{4}`, // US social security
    String.raw`[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){3,7}(?: ?\d{1,3})?`, // IBAN, even if mistyped
    String.raw`[A-Z]{2} ?\d\d ?\d\d ?\d\d ?[A-D]`, // British national insurance
    String.raw`[A-Z9]{5}\d{6}[A-Z9]{2}\d[A-Z]{2}`, // British driving licence
  ].join("|"),
);
/** The form of most countries' passport numbers, and of many licences. */
export const PASSPORT = alone(String.raw`(?!RP)[A-Z]{1,2}\d{7,8}`);
const IBAN_START = /(?<![a-z\d])[a-z]{2}\d\d(?=((?:[ -]?[a-z\d]){11,30}))/gi;
const CARD = alone(String.raw`\d{13,19}|\d{4}([ -])(?:\d{4}\1\d{4}\1\d{4}|\d{6}\1\d{4,5})`);
const PHONE = alone(
  [
    String.raw`\+(?!\d{1,3}\.\d{4,}(?![.\d]))\d(?:[ ().-]{0,2}\d){7,14}`, // international
    String.raw`(?:1[ .-]?)?(?:\(\d{3}\) ?|[2-9]\d\d[ .-])\d{3}[ .-]\d{4}`, // North American
    String.raw`1[3-9]\d[ -]?\d{4}[ -]?\d{4}`, // Chinese mobile
    String.raw`\(?0\d{1,4}\)?[ -]?\d{3,4}[ -]?\d{4}|0\d{4} \d{6}|0\d(?:[ .]\d\d){4}`, // national
    String.raw`1?[2-9]\d{9}`,
  ].join("|"),
);
const THREE_TIMES = /^(?:[0-2]\d[0-5]\d ?){3}$/;
const CURRENCY_BEFORE = /(?:[$€£¥₩₹]|\b(?:usd|eur|idr|vnd|irr|krw|jpy|rp)) $/i;
const CURRENCY_AFTER =
  /^ ?(?:[元円€]|(?:dollars|euros|yen|won|dong|rupiah|usd|eur|idr|vnd|irr|krw|jpy)\b)/i;

function passesLuhn(number: string): boolean {
  const digits = [...number.replace(/\D/g, "")].reverse().map(Number);
  const sum = digits.reduce(
    (total, digit, at) => total + (at % 2 ? ((2 * digit) % 10) + Number(digit > 4) : digit),
    0,
  );
  return sum % 10 === 0;
}

/** Four groups of four digits are a card even when mistyped, unless they are years or times. */
function isCard(number: string): boolean {
  return passesLuhn(number) || (/^[3-6]/.test(number) && number.replace(/\D/g, "").length >= 15);
}

/** By the checksum of ISO 13616. */
function isIban(written: string): boolean {
  const code = written.replace(/[ -]/g, "");
  if (code.length < 15 || !/\d{4}/.test(code.slice(4)) || /[ -][a-z]{5}/i.test(written))
    return false;
  const digits = [...code.slice(4), ...code.slice(0, 4)].map((sign) => Number.parseInt(sign, 36));
  return BigInt(digits.join("")) % 97n === 1n;
}

/** Words may follow an IBAN as its own groups do, so each place where it could end is tried. */
function withoutIbans(text: string): string {
  let [clean, from] = ["", 0];
  for (const { 0: start, 1: rest, index } of text.matchAll(IBAN_START)) {
    const written = start + rest;
    const iban = [...written.matchAll(/[ -]|$/g)]
      .map((gap) => written.slice(0, gap.index))
      .findLast(isIban);
    if (!iban || index < from) continue;
    clean += `${text.slice(from, index)}[id]`;
    from = index + iban.length;
  }
  return clean + text.slice(from);
}

/** Replaces the secrets and the personal details in a normalised text. */
export function redact(text: string, hide = withoutSecrets): string {
  const said = withoutStatedIdentity(withoutStatedSecrets(hide(text)));
  const mailless = /@|%40/.test(said) ? said.replace(EMAIL, "[email]") : said;
  if (!/\d(?:[A-Za-z ().-]{0,5}\d){4}/.test(mailless)) return mailless;
  const unlessDate = (mark: string) => (all: string, name: string, value: string) =>
    /^(\d{4}-\d\d-\d\d|\d\d?[.-]\d\d?[.-]\d{4})\b/.test(value) ? all : name + mark;
  return withoutIbans(mailless)
    .replace(ID, "[id]")
    .replace(NAMED_ID, unlessDate("[id]"))
    .replace(PASSPORT, "[id]")
    .replace(CARD, (number) => (isCard(number) ? "[card]" : number))
    .replace(NAMED_PHONE, unlessDate("[phone]"))
    .replace(PHONE, (number: string, at: number, all: string) => {
      const isPrice =
        CURRENCY_BEFORE.test(all.slice(Math.max(0, at - 8), at)) ||
        CURRENCY_AFTER.test(all.slice(at + number.length));
      return isPrice || THREE_TIMES.test(number) ? number : "[phone]";
    });
}
