import type { Labels } from "../parts/row.ts";
import { type Classifier, predict } from "./classifier.ts";
import { constraintsOf } from "./constraints.ts";
import { OTHER, parentOf } from "./taxonomy.ts";

/** A node must have this share of the on-topic probability, or the query goes to a bucket above. */
const CLEAR_SHARE = 0.3;
const SECOND_REQUEST =
  /\b(and|also|then|plus|y|et|und)\b|[.?!;] \w|并|还有|还要|顺便|然后|再|以及/i;

/** Labels a query, or gives nothing for one that is off topic. */
export function labelQuery(classifier: Classifier, text: string): Labels | undefined {
  const { intents, difficulties } = classifier;
  const { probabilities, hits } = predict(classifier, text);
  const chanceOf = (label: number) => probabilities[label] ?? 0;
  const onTopic = 1 - chanceOf(0);
  if (onTopic < 0.5) return undefined;
  let best = 1;
  for (let label = 2; label < intents.length; label++)
    if (chanceOf(label) > chanceOf(best)) best = label;
  const leaf = intents[best] ?? OTHER;
  const branch = parentOf(leaf);
  const isClear = (node: string) =>
    intents.reduce(
      (sum, name, label) => sum + (name.startsWith(`${node}.`) ? chanceOf(label) : 0),
      0,
    ) >=
    CLEAR_SHARE * onTopic;
  const unclear = chanceOf(best) < CLEAR_SHARE * onTopic;
  const intent = unclear ? `${isClear(branch) ? branch : parentOf(branch)}.${OTHER}` : leaf;
  const [second] = hits
    .filter((label) => label > 0 && parentOf(intents[label] ?? "") !== branch)
    .sort((a, b) => chanceOf(b) - chanceOf(a));
  const secondaryIntent =
    second !== undefined && SECOND_REQUEST.test(text) ? intents[second] : undefined;
  const constraints = constraintsOf(text);
  const base = unclear ? Math.max(1, difficulties[best] ?? 1) : (difficulties[best] ?? 1);
  const added = Math.floor(constraints.length / 2) + (secondaryIntent ? 1 : 0);
  const difficulty = base <= 0 ? base : Math.min(5, base + added);
  return {
    intent,
    secondaryIntent,
    constraints,
    difficulty,
  };
}
