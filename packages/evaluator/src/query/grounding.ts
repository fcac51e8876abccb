import type { Evidence, Fact, Subject } from "./evidence.ts";
import { type Figure, figuresIn, plain } from "./figures.ts";
import { isProper, namesIn, wordsText } from "./names.ts";

/** What an answer states, set against what the agent was told. */
export interface Grounding {
  /** Figures and names that nothing supports, as the answer wrote them. */
  unsupported: string[];
  /** How many things it took from tool results, and could not have taken from the request. */
  cited: number;
}

const HALF_DAY = 720;
/** How far a rounded figure may be from the true one, with and without a word such as "about". */
const SLACK = { hedged: 0.12, bare: 0.03 };
const MAX_TERMS = 12;
const QUOTED_WORDS = 4;

/** A new clause may be about something else than the last. */
const CLAUSE_END =
  /(?<=[.!?])\s+(?=\p{Lu})|[。;]|\b(?=(?:than|but|while|whereas|or|versus|vs|compared|another|others?|next|also|then)\b)|(?=[比但或而另])/u;
/** "It costs €90", or a line such as "- Price: €90", goes on about the same thing. */
const GOES_ON = /^\W*((it|its|this|that|they)\b|[它该这]|[\p{L} ]{2,20}:)/iu;
const SPAN = /\b(between|ranges?|ranging|start(s|ing)?|from [€$£¥]|up to)|起/i;
const SUM =
  /total|together|altogether|in all|combined|round.?trip|return|both|for (two|three|four|\d)|nights|people|cheaper|dearer|more|less|sav(e|es|ing)|faster|slower|longer|shorter|extra|differen|layover|stopover|wait|change|connect|leaves you|[共×+多少贵快慢省]|合计|便宜|往返|中转|换乘/i;

export function isNear(figure: Figure, value: number): boolean {
  const gap = Math.abs(figure.value - value);
  if (figure.measure === "date") return gap === 0;
  if (figure.measure === "time") {
    const slack = figure.hedged
      ? ([30, 15, 5].find((step) => figure.value % step === 0) ?? 0) / 2
      : 0;
    const turn = figure.halfDay ? HALF_DAY : 2 * HALF_DAY;
    return Math.min(gap % turn, turn - (gap % turn)) <= slack;
  }
  const { step, roundStep, hedged } = figure;
  // "2 hours" has only one digit, but does not stand for 150 minutes.
  const isCoarse = figure.measure !== "temperature" && gap > 0.2 * Math.abs(value);
  if (gap <= step / 2 + 1e-9 && !isCoarse) return true;
  const endsInFive = Math.round(figure.value / step) % 5 === 0;
  const grain = Math.max(
    roundStep,
    endsInFive && (hedged || figure.measure === "duration") ? 5 * step : 0,
  );
  return hedged
    ? gap <= grain &&
        gap <= Math.max(SLACK.hedged * Math.abs(value), figure.measure === "temperature" ? 1 : 0)
    : gap <= grain / 2 && gap < SLACK.bare * Math.abs(value);
}

function fits({ measure }: Figure, fact: Fact): boolean {
  if (fact.measure === "span") return measure === "duration";
  return (
    fact.measure === measure || (fact.measure === "any" && measure !== "time" && measure !== "date")
  );
}

function isIn(figure: Figure, facts: readonly Fact[]): boolean {
  return facts.some((fact) => fits(figure, fact) && isNear(figure, fact.value));
}

/** The facts that a figure must be among: those of what its clause is about, if it has such. */
function factsFor(figure: Figure, subjects: readonly Subject[], evidence: Evidence): Fact[] {
  const own = subjects.flatMap(({ facts }) => facts);
  if (own.some(({ measure }) => measure === figure.measure)) return own;
  // The way to a place is in another result, but its hours are its own.
  const hasSpan = own.some(({ measure }) => measure === "span");
  return evidence.found.facts.filter(
    (fact) => !hasSpan || fact.measure !== "span" || own.includes(fact),
  );
}

/** With no name to go by, "the 10:05 costs €90" is about whatever has that time. */
function subjectsAt(figures: Figure[], clause: string, { subjects }: Evidence): Subject[] {
  const [times, prices] = ["time", "price"].map((kind) =>
    figures.filter(({ measure }) => measure === kind),
  );
  if (prices?.length !== 1 || SPAN.test(clause)) return [];
  return subjects.filter(({ facts }) => times?.some((time) => isIn(time, facts)));
}

/** Whether a figure is a sum, a difference or a small multiple of ones that the answer supports. */
function isDerived(figure: Figure, supported: readonly Figure[], own: readonly Fact[]): boolean {
  if (!["price", "distance", "duration"].includes(figure.measure)) return false;
  const valuesOf = (measure: string) =>
    [...own, ...supported]
      .filter((fact) => fact.measure === measure)
      .map(({ value }) => value)
      .slice(-MAX_TERMS);
  const terms = valuesOf(figure.measure);
  const times = figure.measure === "duration" ? valuesOf("time") : [];
  const multiples = (value: number) => [1, 2, 3, 4, 5].map((count) => count * value);
  const results = [
    ...terms.flatMap(multiples),
    ...terms.flatMap((a, at) =>
      terms.slice(at + 1).flatMap((b) => [a + b, 2 * (a + b), Math.abs(a - b)]),
    ),
    ...terms.map((_, from) => terms.slice(from).reduce((sum, term) => sum + term)),
    ...times.flatMap((a) => times.map((b) => (a - b + 2 * HALF_DAY) % (2 * HALF_DAY))),
  ];
  return results.some((value) => isNear(figure, value));
}

function checkFigures(answer: string, evidence: Evidence, grounding: Grounding): void {
  const { given, currencies } = evidence;
  const supported: Figure[] = [];
  const doubtful: { figure: Figure; own: Fact[]; mayBeSum: boolean }[] = [];
  let subjects: Subject[] = [];
  for (const line of answer.split("\n")) {
    for (const clause of line.split(CLAUSE_END)) {
      const [words, figures] = [wordsText(clause), figuresIn(clause)];
      const named = evidence.subjects.filter(({ labels }) =>
        labels.some((label) => words.includes(label)),
      );
      if (named.length > 0 || !GOES_ON.test(clause)) subjects = named;
      const isNamed = subjects.some(({ facts }) => facts.length > 0);
      const about = isNamed ? subjects : subjectsAt(figures, clause, evidence);
      for (const figure of figures) {
        const facts = factsFor(
          figure,
          isNamed || figure.measure === "price" ? about : [],
          evidence,
        );
        const isConverted =
          figure.currency && currencies.size > 0 && !currencies.has(figure.currency);
        const isGiven = isIn(figure, given.facts);
        if (!isGiven && (isConverted || !isIn(figure, facts))) {
          const own = about.flatMap((subject) => subject.facts);
          doubtful.push({ figure, own, mayBeSum: !isConverted && SUM.test(line) });
          continue;
        }
        supported.push(figure);
        grounding.cited += Number(!isGiven && figure.measure !== "date");
      }
    }
  }
  for (const { figure, own, mayBeSum } of doubtful) {
    if (mayBeSum && isDerived(figure, supported, own)) supported.push(figure);
    else grounding.unsupported.push(figure.text);
  }
}

function checkNames(answer: string, evidence: Evidence, grounding: Grounding): void {
  // Headings are often in title case, and the lines under them repeat what they name.
  const lines = answer.split("\n").filter((line) => !/^\s*#/.test(line));
  for (const name of lines.flatMap(namesIn)) {
    if (!evidence.names.supports(name)) grounding.unsupported.push(name.text);
    else if (isProper(name) && evidence.found.names.supports(name)) {
      // A city's country is in every result, and answers nothing.
      const isSubstantial = name.words.length > 1 + Number(name.opens) || /\d/.test(name.text);
      grounding.cited += Number(isSubstantial && !evidence.given.names.supports(name));
    }
  }
}

/** Whether the answer has a weather word of the results, or several of their words in a row. */
function quotesResults(answer: string, { found, given, conditions }: Evidence): boolean {
  const text = wordsText(answer);
  if ([...conditions].some((word) => text.includes(` ${word}`) && !given.names.includes(word)))
    return true;
  const words = text.trim().split(" ");
  return words.slice(QUOTED_WORDS - 1).some((_, at) => {
    const phrase = words.slice(at, at + QUOTED_WORDS).join(" ");
    return found.names.includes(phrase) && !given.names.includes(phrase);
  });
}

/** Checks an answer's figures and names against the evidence, with no model. */
export function groundingOf(written: string, evidence: Evidence): Grounding {
  const answer = plain(written);
  const grounding: Grounding = { unsupported: [], cited: 0 };
  checkFigures(answer, evidence, grounding);
  checkNames(answer, evidence, grounding);
  if (grounding.cited === 0) grounding.cited = Number(quotesResults(answer, evidence));
  return { ...grounding, unsupported: [...new Set(grounding.unsupported)] };
}
