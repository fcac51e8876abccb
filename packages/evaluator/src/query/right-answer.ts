import type { Expected, RightAnswer } from "@detour/core";
import { wantedBy } from "@detour/tools";
import { z } from "zod";
import { type Figure, figuresIn, type Measure, plain } from "./figures.ts";
import { isNear } from "./grounding.ts";
import { wordsText } from "./names.ts";
import type { Lookup } from "./relevance.ts";

/** The world moves on while an agent works, so its figures may be this far from the first minute's. */
const DRIFT = { celsius: 0.3, metres: 0.05, minutes: 0.1 };

const SKIES: Record<string, RegExp> = {
  clear: /\b(clear|sunny)\b|晴/gi,
  "partly cloudy": /cloud|partly|多云/gi,
  overcast: /overcast|cloud|阴/gi,
  rain: /\b(rain(s|y|ing)?|showers?|drizzle|wet)\b|雨/gi,
  snow: /\bsnow(s|y|ing)?\b|雪/gi,
  storm: /storm|暴|雷/gi,
};
const DENIED = /(\b(no|not|without|nor|unlikely|never)\b|n['’]t|[不无没])[^.,;。，]{0,30}$/i;
const GONE = /cancel|clos(ed|ure)|sold out|no longer|unavailable|取消|停运|关闭|停业/i;
const BEST =
  /cheapest|lowest|least|earliest|first|fastest|quickest|shortest|nearest|closest|best|highest|top|recommend|最/i;

const placesSchema = z.array(
  z.object({
    name: z.string(),
    category: z.string(),
    rating: z.number().default(0),
    price: z.number().optional(),
    average_cost: z.number().optional(),
  }),
);
/** The places of a search, or of a city's top lists. */
const listedSchema = z
  .union([
    z.object({ places: placesSchema }).transform(({ places }) => places),
    z
      .object({ lists: z.array(z.object({ items: placesSchema })) })
      .transform(({ lists }) => lists.flatMap(({ items }) => items)),
  ])
  .catch([]);

const stated = (figures: Figure[], measure: Measure) =>
  figures.filter((one) => one.measure === measure);
const isAbout = (figure: Figure, value: number, drift: number) =>
  Math.abs(figure.value - value) <= drift ||
  [-drift, 0, drift].some((off) => isNear(figure, value + off));

function isRightWeather(answer: string, figures: Figure[], rights: RightAnswer[]): boolean {
  const affirmed = Object.keys(SKIES).filter((sky) =>
    [...answer.matchAll(SKIES[sky] ?? /$^/g)].some(
      ({ index }) => !DENIED.test(answer.slice(0, index)),
    ),
  );
  const hasSky = rights.some(({ condition = "" }) => affirmed.includes(condition));
  const degrees = stated(figures, "temperature");
  if (degrees.length === 0) return hasSky;
  const isAmong = (figure: Figure, { celsius = [] }: RightAnswer) =>
    celsius.some((value) => isAbout(figure, value, celsius.length === 1 ? DRIFT.celsius : 0));
  // Other days may be given too, if this one is given whole.
  const isWhole = ({ celsius = [] }: RightAnswer) =>
    celsius.every((value) => degrees.some((figure) => isAmong(figure, { celsius: [value] })));
  const hasDegrees =
    degrees.every((figure) => rights.some((right) => isAmong(figure, right))) ||
    rights.some(isWhole);
  return (
    hasDegrees &&
    (hasSky ||
      affirmed.length === 0 ||
      (affirmed.includes("rain") && rights.some(({ condition }) => condition === "storm")))
  );
}

function isRightRoute(figures: Figure[], { question: { measure }, answers }: Expected): boolean {
  return answers.some(({ metres = [], minutes = 0 }) => {
    const hasLength = stated(figures, "distance").some((figure) =>
      metres.some((value) => isAbout(figure, value, DRIFT.metres * value)),
    );
    const hasTime = stated(figures, "duration").some((figure) =>
      isAbout(figure, minutes, DRIFT.minutes * minutes),
    );
    return measure === undefined
      ? hasLength || hasTime
      : measure === "distance"
        ? hasLength
        : hasTime;
  });
}

/** With nothing to choose by, any place of the sort will do, wherever in the city it was found. */
function othersOfTheSort({ question, wrong }: Expected, lookups: Lookup[]): RightAnswer[] {
  const { sort = "", pick, budget = Infinity, minRating = 0 } = question;
  const { category, kind } = wantedBy(sort) ?? {};
  if (pick) return [];
  return lookups
    .flatMap(({ result }) => listedSchema.parse(result))
    .filter((place) => place.category === category?.name && place.name.includes(kind?.noun ?? ""))
    .filter(
      ({ name, rating, price, average_cost }) =>
        !wrong.includes(name) && rating >= minRating && (price ?? average_cost ?? 0) <= budget,
    )
    .map(({ name }) => ({ name }));
}

function isRightChoice(answer: string, expected: Expected, lookups: Lookup[]): boolean {
  const { question, answers, wrong } = expected;
  const rights = [...answers, ...othersOfTheSort(expected, lookups)];
  const sentences = answer
    .split(/\n|(?<=[.!?;])\s+|。/)
    .filter((one) => !GONE.test(one) || /\b(so|instead|but)\b/i.test(one));
  const indexOf = (sentence: string, { name = "", time }: RightAnswer) => {
    const at = wordsText(sentence).indexOf(wordsText(name.split("+")[0] ?? ""));
    const minute = time && 60 * Number(time.slice(0, 2)) + Number(time.slice(3));
    const [first] = stated(figuresIn(sentence), "time");
    return at < 0 && typeof minute === "number" && first && isNear(first, minute)
      ? sentence.length
      : at;
  };
  const names = (sentence: string, among: RightAnswer[]) =>
    among.some((one) => indexOf(sentence, one) >= 0);
  const given = rights.filter((right) => sentences.some((sentence) => names(sentence, [right])));
  const prices = stated(figuresIn(answer), "price").filter(
    ({ value }) => value !== question.budget,
  );
  // A service runs daily under one number, and its price tells which day's is meant.
  const isPriced = ({ price }: RightAnswer) =>
    price === undefined ||
    prices.length === 0 ||
    prices.some((it) => isNear(it, price) || isNear(it, price * (question.party ?? 1)));
  if (!given.some(isPriced)) return false;
  if (!question.pick) return true;
  // A list of everything chooses nothing: the right one comes first, or is called the best.
  const wrongs = wrong.map((name) => ({ name }));
  const lead = sentences.find((sentence) => names(sentence, [...rights, ...wrongs])) ?? "";
  return (
    names(lead, rights) ||
    sentences.some((sentence) => BEST.test(sentence) && names(sentence, rights))
  );
}

/** Whether an answer gives one of the right ones, and for the day that was asked about. */
export function isRightAnswer(written: string, expected: Expected, lookups: Lookup[]): boolean {
  const answer = plain(written);
  const figures = figuresIn(answer);
  const { topic, date } = expected.question;
  const day = Number(date?.slice(5).replace("-", ""));
  const dates = stated(figures, "date");
  if (date && dates.length > 0 && !dates.some(({ value }) => value === day)) return false;
  if (topic === "weather") return isRightWeather(answer, figures, expected.answers);
  return topic === "route"
    ? isRightRoute(figures, expected)
    : isRightChoice(answer, expected, lookups);
}
