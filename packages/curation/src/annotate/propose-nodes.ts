import { sortedGroups } from "../collections.ts";
import type { Encoder } from "../semantic/encoder.ts";
import { type Classifier, type Example, predict, trainClassifier } from "./classifier.ts";
import {
  countTerms,
  findTopics,
  MIN_TOPIC_ROWS,
  type Query,
  type Topic,
  topicTerms,
} from "./find-topics.ts";
import { labelQuery } from "./label-query.ts";
import { leavesOf, OTHER, parentOf, type Taxonomy } from "./taxonomy.ts";

const MAX_ROUNDS = 12;
const EXAMPLES = 8;
const COMMON_IN_NODES = 3;
/** A topic's name is in at least this share of the sample, so that a long tail is left alone. */
const MIN_SAMPLE_SHARE = 0.002;
/** Of the sampled queries that have a topic's term, this share must be in its bucket. */
const MIN_PURITY = 0.5;
/** Where topics from the top-level `other` hang. */
const NEW_ROOT = "proposed.topics";

/** A leaf that the taxonomy seems to lack. */
export interface Proposal {
  intent: string;
  /** How many of the sampled queries have one of its keywords. */
  rows: number;
  round: number;
}

/** Words that cannot name a new topic: keywords, and words that the examples of many nodes have. */
function knownTerms(taxonomy: Taxonomy): Set<string> {
  const nodes = [taxonomy.other, ...leavesOf(taxonomy)];
  const spread = countTerms(
    nodes.map(({ examples }) => ({ terms: topicTerms(examples.join(" ")) })),
  );
  const common = [...spread].filter(([, count]) => count >= COMMON_IN_NODES).map(([term]) => term);
  return new Set([...common, ...nodes.flatMap(({ keywords }) => [...topicTerms(keywords)])]);
}

/** Hangs a leaf under a branch, or under a root's branch `proposed`, and gives its name. */
function addLeaf(taxonomy: Taxonomy, bucket: string, { keywords, members }: Topic): string {
  const node = bucket === OTHER ? NEW_ROOT : parentOf(bucket);
  const [root = "", branch = "proposed"] = node.split(".");
  const branches = taxonomy.intents[root] ?? {};
  const leaves = branches[branch] ?? {};
  const name =
    keywords.find((word) => /^[a-z]+$/.test(word) && word !== OTHER && !(word in leaves)) ??
    `topic-${Object.keys(leaves).length + 1}`;
  const leaf = {
    description: `Proposed: queries about ${keywords.join(", ")}`,
    difficulty: 2,
    keywords: keywords.join(", "),
    examples: members.slice(0, EXAMPLES).map(({ text }) => text),
  };
  taxonomy.intents[root] = { ...branches, [branch]: { ...leaves, [name]: leaf } };
  return `${root}.${branch}.${name}`;
}

/** The queries of each `other` bucket, but for those that the taxonomy names as off topic. */
function spareBuckets<T extends Query>(
  queries: T[],
  classifier: Classifier,
  given: Map<string, string>,
) {
  const buckets = sortedGroups(queries, ({ text }) => {
    const intent = given.get(text) ?? labelQuery(classifier, text)?.intent ?? OTHER;
    return intent === OTHER && predict(classifier, text).hits.includes(0) ? "" : intent;
  });
  return buckets.filter(([intent]) => intent.split(".").at(-1) === OTHER);
}

/**
 * Grows a copy of the taxonomy from its `other` buckets, the top one included. In each round they
 * are clustered, each cluster with words of its own becomes a leaf, and all is labelled again.
 */
export async function proposeNodes(
  start: Taxonomy,
  { texts, labelled, encoder }: { texts: string[]; labelled: Example[]; encoder: Encoder },
) {
  const taxonomy = structuredClone(start);
  const given = new Map(labelled.map(({ text, intent }) => [text, intent]));
  const sample = [...new Set([...given.keys(), ...texts])];
  const vectors = await encoder.encode(sample);
  const isGiven = ({ text }: Query) => given.has(text);
  let open = sample.map((text, at) => ({
    text,
    terms: topicTerms(text),
    vector: vectors[at] ?? new Int8Array(),
  }));
  const known = knownTerms(start);
  const [everywhere, everywhereGiven] = [countTerms(open), countTerms(open.filter(isGiven))];
  const proposals: Proposal[] = [];
  for (let round = 1; round <= MAX_ROUNDS; round++) {
    const stillOpen = new Set(open.map(({ text }) => text));
    const classifier = trainClassifier(
      taxonomy,
      labelled.filter(({ text }) => stillOpen.has(text)),
    );
    const before = proposals.length;
    for (const [bucket, queries] of spareBuckets(open, classifier, given)) {
      const [here, hereGiven] = [countTerms(queries), countTerms(queries.filter(isGiven))];
      const mayName = (term: string) => {
        // Where a model has labelled enough rows with a term, they show where it belongs.
        const byModel = (everywhereGiven.get(term) ?? 0) >= MIN_TOPIC_ROWS;
        const [part, whole] = byModel ? [hereGiven, everywhereGiven] : [here, everywhere];
        const isCommon = (everywhere.get(term) ?? 0) >= MIN_SAMPLE_SHARE * sample.length;
        return (
          isCommon &&
          !known.has(term) &&
          (part.get(term) ?? 0) >= MIN_PURITY * (whole.get(term) ?? 0)
        );
      };
      for (const topic of findTopics(queries, mayName)) {
        const rest = open.filter(({ terms }) => !topic.keywords.some((term) => terms.has(term)));
        proposals.push({
          intent: addLeaf(taxonomy, bucket, topic),
          rows: open.length - rest.length,
          round,
        });
        for (const keyword of topic.keywords) known.add(keyword);
        open = rest;
      }
    }
    if (proposals.length === before) return { taxonomy, proposals, settled: true };
  }
  return { taxonomy, proposals, settled: false };
}
