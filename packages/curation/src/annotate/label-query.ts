import type { Labels } from "../parts/row.ts";
import { type Classifier, predict } from "./classifier.ts";
import { constraintsOf } from "./constraints.ts";
import { OTHER, parentOf } from "./taxonomy.ts";

/** A node must have this share of the on-topic probability, or the query goes to a bucket above. */
const CLEAR_SHARE = 0.3;
/** What is left of the confidence in a label with no keyword for it, or one against it. */
const UNSUPPORTED = 0.5;
const SURE = 0.98;
const SECOND_REQUEST =
  /\b(and|also|then|plus|y|et|und)\b|[.?!;] \w|并|还有|还要|顺便|然后|再|以及/i;

interface Guess {
  name: string;
  difficulty: number;
  /** Its share of the probability that the query is on topic. */
  share: number;
}

/** The likeliest leaf and, if a second request has a keyword of another branch, that leaf too. */
function requestsOf(guesses: Guess[], named: Guess[], text: string): [Guess, Guess?] {
  const best = guesses.reduce((most, guess) => (guess.share > most.share ? guess : most));
  const [second] = named
    .filter(({ name }) => parentOf(name) !== parentOf(best.name))
    .sort((a, b) => b.share - a.share);
  if (!second || !SECOND_REQUEST.test(text)) return [best];
  const isAskedFirst = named[0] === second && second.share >= CLEAR_SHARE / 2;
  return isAskedFirst ? [second, best] : [best, second];
}

/** The spare bucket of the nearest node above a leaf that is clear, or of its root. */
function spareBucket(leaf: string, guesses: Guess[]): string {
  const branch = parentOf(leaf);
  const share = guesses.reduce(
    (sum, guess) => sum + (parentOf(guess.name) === branch ? guess.share : 0),
    0,
  );
  return `${share >= CLEAR_SHARE ? branch : parentOf(branch)}.${OTHER}`;
}

/** Labels a query, or gives nothing for one that is off topic. */
export function labelQuery(classifier: Classifier, text: string): Labels | undefined {
  const { probabilities, hits, isHinted } = predict(classifier, text);
  const onTopic = 1 - (probabilities[0] ?? 0);
  if (onTopic < 0.5) return undefined;
  const guesses = classifier.intents.slice(1).map((name, at) => ({
    name,
    difficulty: classifier.difficulties[at + 1] ?? 1,
    share: (probabilities[at + 1] ?? 0) / onTopic,
  }));
  const named = hits.flatMap((label) => (label > 0 && guesses[label - 1]) || []);
  const [first, second] = requestsOf(guesses, named, text);
  // Declining is right only for a plain request, so a likeness of wording is not enough.
  if (first.difficulty < 0 && !named.includes(first) && first.share * onTopic < SURE)
    return undefined;
  const isClear = first.share + (second?.share ?? 0) >= CLEAR_SHARE;
  // A query that fits no leaf, and has none of the taxonomy's words, is most often a fragment.
  if (!isClear && named.length === 0) return undefined;
  const constraints = constraintsOf(text);
  const base = isClear ? first.difficulty : Math.max(1, first.difficulty);
  const added = Math.floor(constraints.length / 2) + (second ? 1 : 0);
  const isBorneOut = !isHinted && named.includes(first) && !hits.includes(0);
  return {
    intent: isClear ? first.name : spareBucket(first.name, guesses),
    secondaryIntent: second?.name,
    constraints,
    difficulty: base <= 0 ? base : Math.min(5, base + added),
    confidence: Math.round(100 * onTopic * first.share * (isBorneOut ? 1 : UNSUPPORTED)) / 100,
  };
}
