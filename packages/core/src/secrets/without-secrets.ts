import { hash } from "node:crypto";
import { knownSecrets, labelledIn, type Secrets } from "./known-secrets.ts";

/** Keys that say what they are. The prefixes are the vendors' own, as gitleaks lists them. */
const KEYS = [
  /sk-(?=[\w-]*\d)(?=[\w-]*[A-Za-z\d]{12})[\w-]{20,}/, // OpenAI, Anthropic and OpenRouter
  /[sr]k_(?:live|test)_\w{16,}/, // Stripe
  /(?:gh[pousr]|github_pat|hf|gsk|npm|whsec|shpat)_(?=\w*[A-Za-z\d]{20})\w+/,
  /(?:glpat|xox[abeprs]|xai|pypi)-(?=[\w-]*\d)[\w-]{20,}/,
  /(?:AKIA|ASIA)[A-Z\d]{16}(?![\w+/])/, // AWS
  /AIza[\w-]{35}(?![\w+/-])/, // Google
  /eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,}/, // A JSON web token
  /(?<=Bearer )(?=[\w.~+/-]*\d)[\w.~+/-]{16,}(?<!\.)=*/,
  /-----BEGIN [A-Z ]*PRIVATE KEY-----(?:[\w+/=\s]|\\+[nr])+-----END [A-Z ]*PRIVATE KEY-----/,
];
/** A key starts a word, and in JSON a word may follow `\n`. Base64 has no such start. */
const KEY = new RegExp(
  `(?<![\\w+/-](?<!\\\\[nrt]))(?:${KEYS.map(({ source }) => source).join("|")})`,
  "g",
);
const MAY_HOLD_KEY =
  /sk[-_]|rk_|gh[pousr]_|_pat_|hf_|npm_|whsec_|pat[-_]|xox|xai-|pypi-|A[KS]IA|AIza|eyJ|Bearer |-BEGIN /;
const URL_PASSWORD = /(:\/\/[\w.%+-]*:)(?!\[secret|\$)[^\s/"\\,]+(?=@[\w[])/g;
const MARK = /\[secret:[\w-]+\]/g;

type Hider = (text: string, found?: Map<string, string>) => string;

const hiders = new WeakMap<Secrets, Hider>();
const inJson = (text: string) => JSON.stringify(text).slice(1, -1);
const fingerprint = (key: string) => hash("sha256", key).slice(0, 8);

/** A tool's result is JSON within a message within a row, and may hold JSON itself. */
function spellingsOf(value: string): string[] {
  const twice = inJson(inJson(value));
  return [...new Set([inJson(twice), twice, inJson(value), encodeURIComponent(value), value])];
}

function hiderOf(secrets: Secrets): Hider {
  const marks = new Set<string>();
  const known = [...secrets]
    .sort(([a], [b]) => b.length - a.length)
    .map(([value, given]) => {
      const name = given.replace(/[^\w-]/g, "_");
      let mark = `[secret:${name}]`;
      for (let count = 2; marks.has(mark); count++) mark = `[secret:${name}-${count}]`;
      marks.add(mark);
      return { value, mark, spellings: spellingsOf(value) };
    });
  return (text, found) => {
    let clean = text;
    for (const { value, mark, spellings } of known) {
      for (const spelling of spellings.filter((it) => clean.includes(it))) {
        clean = clean.replaceAll(spelling, mark);
        found?.set(mark, value);
      }
    }
    if (clean.includes("@")) clean = clean.replace(URL_PASSWORD, "$1[secret]");
    if (!MAY_HOLD_KEY.test(clean)) return clean;
    return clean.replace(KEY, (spelt) => {
      const key = spelt.replace(/\\+n/g, "\n");
      const mark = `[secret:${fingerprint(key)}]`;
      found?.set(mark, key);
      return mark;
    });
  };
}

/** `withoutSecrets` for many texts in a row: it reads the environment once. */
export function secretHider(): Hider {
  const secrets = knownSecrets();
  const hider = hiders.get(secrets) ?? hiderOf(secrets);
  hiders.set(secrets, hider);
  return hider;
}

/**
 * Text, or JSON, with a mark such as `[secret:API_TOKEN]` in place of each secret. One secret always
 * gets the same mark, so what was equal stays equal. `found` is told what each mark stands for.
 */
export const withoutSecrets: Hider = (text, found) => secretHider()(text, found);

/** As `withoutSecrets`, for data. */
export function dataWithoutSecrets<T>(value: T, found?: Map<string, string>): T {
  const json = JSON.stringify(value);
  const clean = withoutSecrets(json, found);
  return clean === json ? value : JSON.parse(clean);
}

/** Data with the secrets in `found` put back, for a replay. Other marks stay. */
export function dataWithSecrets<T>(value: T, found: ReadonlyMap<string, string>): T {
  if (found.size === 0) return value;
  return JSON.parse(JSON.stringify(value).replace(MARK, (mark) => inJson(found.get(mark) ?? mark)));
}

/** A command line or a URL that is safe to show. What it calls a secret goes, however short. */
export function commandWithoutSecrets(command: string): string {
  let clean = withoutSecrets(command);
  for (const { name, value, at } of labelledIn(clean).reverse()) {
    clean = `${clean.slice(0, at)}[secret:${name}]${clean.slice(at + value.length)}`;
  }
  return clean;
}
