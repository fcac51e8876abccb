import { existsSync } from "node:fs";

/** Secrets by their value, each with the name that it was given under. */
export type Secrets = Map<string, string>;

const SECRET_WORD =
  /^(?:(?:api|access)?keys?|\w*token|\w*secrets?|\w*passw(?:or)?d|pass(?:phrase)?|pwd|credentials?|auth(?:orization)?|pat|dsn|cookie|sig(?:nature)?)$/;
/** A name that ends so says where a secret is, or what kind it is. */
const ABOUT_A_SECRET = /^(?:file|path|dir|sock|ur[il]|host|name|user|id|type|mode|env|var)$/;
/** `--key VALUE`, `KEY=VALUE`, `?key=VALUE`, `X-Key: VALUE` and `"key": "VALUE"`. */
const LABELLED =
  /(?<![\w[-])(?:(-[\w-]+)\s+|([\w-]+)["']?\s*[=:]\s*)(?=["']?(?:(?:Bearer|Basic|Token) )?((?<=")[^"]+|(?<=')[^']+|[^\s"'&;]+))/dgi;
const URL_PASSWORD = /:\/\/[^\s/:@]*:([^\s/]+)@/g;
const WORD = /[\w+-]{16,}/g;

/** Beside the environment's. Like the environment, they belong to the whole process. */
const given: Secrets = new Map();
let last: { env: string; secrets: Secrets } | undefined;

function isSecretName(name: string): boolean {
  const words = name
    .replace(/(?<=[a-z])(?=[A-Z])/g, "_")
    .toLowerCase()
    .split(/[^a-z]+/)
    .filter(Boolean);
  return words.some((word) => SECRET_WORD.test(word)) && !ABOUT_A_SECRET.test(words.at(-1) ?? "");
}

const isMixed = (text: string) => /\d/.test(text) && /[a-z]/i.test(text);
const looksRandom = (word: string) =>
  word.split(/[_-]/).some((it) => it.length >= 16 && isMixed(it));

/** To hide a number or a short word, such as `postgres`, would garble all that else holds it. */
function isDistinct(value: string): boolean {
  return value.length >= (isMixed(value) ? 8 : 12) && !/^[\d.]+$/.test(value) && !existsSync(value);
}

/** The values that a command line, a URL or some headers give under a secret's name. */
export function labelledIn(text: string): { name: string; value: string; at: number }[] {
  return [...text.matchAll(LABELLED)].flatMap(({ 1: flag, 2: label, 3: value = "", indices }) => {
    const name = (flag ?? label ?? "").replace(/^-+/, "");
    const isSecret = isSecretName(name) && !/^[-$[]/.test(value) && !existsSync(value);
    return isSecret ? { name, value, at: indices?.[3]?.[0] ?? 0 } : [];
  });
}

function secretsOf(name: string, text: string, isSecret: boolean): [string, string][] {
  const passwords = [...text.matchAll(URL_PASSWORD)].flatMap(([, it = ""]) => [
    it,
    new URLSearchParams(`it=${it}`).get("it") ?? "",
  ]);
  const values = [...(isSecret ? [text.trim().replace(/^Bearer /i, "")] : []), ...passwords];
  return [...labelledIn(text), ...values.map((value) => ({ name, value }))]
    .filter(({ value }) => isDistinct(value))
    .map(({ value, name }) => [value, name]);
}

/** Notes the key in a variable that the user has named as holding one. */
export function keepSecret(name: string, value: string): void {
  keep(secretsOf(name, value, true));
}

/** Notes whatever may be a secret in something that a program of the user's is started with. */
export function keepSecretsIn(name: string, text: string): void {
  const random = (text.match(WORD) ?? []).filter(looksRandom);
  const isPath = (word: string) => text.includes(`/${word}`) && !text.includes("://");
  keep(secretsOf(name, text, isSecretName(name)));
  keep(random.filter((word) => !isPath(word)).map((word) => [word, name]));
}

function keep(found: [string, string][]): void {
  for (const [value, name] of found.filter(([value]) => !given.has(value))) {
    given.set(value, name);
    last = undefined;
  }
}

/** For tests, which share a process. */
export function forgetSecrets(): void {
  given.clear();
  last = undefined;
}

/** The secrets of this process. It is the same map for as long as they stay the same. */
export function knownSecrets(): Secrets {
  const variables = Object.entries(process.env);
  const env = variables.join("\n");
  if (last?.env !== env) {
    const set = variables.flatMap(([name, text = ""]) => secretsOf(name, text, isSecretName(name)));
    last = { env, secrets: new Map([...given, ...set]) };
  }
  return last.secrets;
}
