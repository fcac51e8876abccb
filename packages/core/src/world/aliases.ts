import { canonicalJson } from "../json.ts";

const TIME =
  /\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:?\d\d)?|\d\d:\d\d:\d\d|\d{10}(?:\d{3}|\.\d+)?(?![\w-])/;
/** Of JSON text: an escape, a time, or a run of the characters that ids are made of. */
const TOKEN = new RegExp(`(\\\\u[\\da-f]{4}|\\\\.|${TIME.source}|[\\w-]+)`, "g");
const WHOLE_TIME = new RegExp(`^(?:${TIME.source})$`);
const WORD = /^(?:[A-Z]?[a-z_-]+|[A-Z_]+)$/;
const ID_KEY = /(?:^|[_-])(?:uu|gu|u)?id$|Id$|ID$/;
const MIN_ID_LENGTH = 6;

/** One token as two instances have it. */
export type Pair = readonly [ours: string, theirs: string];

export const tokensOf = (value: unknown): string[] => JSON.stringify(value).match(TOKEN) ?? [];
export const isTime = (token: string) => WHOLE_TIME.test(token);

/** The tokens in which two texts differ, if each pair could be one id or one timestamp. */
function pairsIn(ours: string, theirs: string): Pair[] | undefined {
  const [one, other] = [ours.split(TOKEN), theirs.split(TOKEN)];
  if (one.length !== other.length) return undefined;
  const pairs: Pair[] = [];
  const namedIds = new Set<string>();
  for (const [at, part] of one.entries()) {
    const pair = [part, other[at] ?? ""] as const;
    if (pair[0] === pair[1]) continue;
    // Tokens stand at the odd places, and what lies between them at the even ones.
    if (at % 2 === 0 || pair.some((token) => token.length < MIN_ID_LENGTH)) return undefined;
    if (one[at - 1] === '":"' && ID_KEY.test(one[at - 2] ?? "")) namedIds.add(part);
    pairs.push(pair);
  }
  // Random letters can be spelt like a word, so a key that calls them an id is believed.
  const areWords = (pair: Pair) => !namedIds.has(pair[0]) && pair.every((it) => WORD.test(it));
  return pairs.some(areWords) ? undefined : pairs;
}

/** The ids and timestamps in which two values differ, or nothing if they differ in more. */
export function mintedPairs(ours: unknown, theirs: unknown): Pair[] | undefined {
  const [one, other] = [JSON.stringify(ours), JSON.stringify(theirs)];
  if (one === other) return [];
  return pairsIn(one, other) ?? pairsIn(canonicalJson(ours), canonicalJson(theirs));
}

function swapped<T>(value: T, names: ReadonlyMap<string, string>): T {
  if (names.size === 0) return value;
  return JSON.parse(JSON.stringify(value).replace(TOKEN, (token) => names.get(token) ?? token));
}

/** What another instance calls the things that ours made. It is never changed. */
export class Aliases {
  readonly #theirs: ReadonlyMap<string, string>;
  readonly #ours: ReadonlyMap<string, string>;

  constructor(readonly pairs: readonly Pair[] = []) {
    this.#theirs = new Map(pairs);
    this.#ours = new Map(pairs.map(([ours, theirs]) => [theirs, ours]));
  }

  with(pairs: readonly Pair[]): Aliases {
    const fresh = pairs.filter(([ours, theirs]) => this.#ours.get(theirs) !== ours);
    return fresh.length === 0 ? this : new Aliases([...this.pairs, ...fresh]);
  }

  toTheirs<T>(value: T): T {
    return swapped(value, this.#theirs);
  }

  toOurs<T>(value: T): T {
    return swapped(value, this.#ours);
  }
}
