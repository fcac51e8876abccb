import { groupBy } from "../collections.ts";
import { isUnspaced } from "../words.ts";
import { type Example, trainClassifier } from "./classifier.ts";
import { termsOf } from "./features.ts";
import { labelQuery } from "./label-query.ts";
import { leavesOf, OTHER, parentOf, type Taxonomy } from "./taxonomy.ts";

const MAX_ROUNDS = 10;
const MIN_CLUSTER = 5;
const EXAMPLES = 5;
/** Of the sampled queries that have a cluster's term, this share must be in its bucket. */
const MIN_PURITY = 0.5;

/** A leaf that the taxonomy seems to lack. */
export interface Proposal {
  intent: string;
  keyword: string;
  /** How many of the sampled queries it would take. */
  rows: number;
  round: number;
}

interface Query {
  text: string;
  terms: Set<string>;
}

/** Words that could name a topic: long ones, and pairs of Chinese characters. */
function topicTerms(text: string): Set<string> {
  const terms = termsOf(text).map((term, at, all) => {
    if (!isUnspaced(term)) return term.length >= 4 ? term : "";
    return isUnspaced(all[at + 1] ?? "") ? term + all[at + 1] : "";
  });
  return new Set(terms.filter(Boolean));
}

function byTerm(queries: Query[]): Map<string, Query[]> {
  const pairs = queries.flatMap((query) => [...query.terms].map((term) => ({ term, query })));
  return new Map(
    groupBy(pairs, ({ term }) => term).map(([term, same]) => [
      term,
      same.map(({ query }) => query),
    ]),
  );
}

function knownTerms(taxonomy: Taxonomy): Set<string> {
  const phrases = [taxonomy.other, ...leavesOf(taxonomy)].flatMap((node) => [
    node.keywords,
    ...node.examples,
  ]);
  return new Set(phrases.flatMap((phrase) => [...topicTerms(phrase)]));
}

/** Hangs a leaf under a branch, or under a root's branch `proposed`, and gives its name. */
function addLeaf(taxonomy: Taxonomy, node: string, keyword: string, members: Query[]): string {
  const [root = "", branch = "proposed"] = node.split(".");
  const branches = taxonomy.intents[root] ?? {};
  const leaves = branches[branch] ?? {};
  const isFree = /^[a-z]+$/.test(keyword) && keyword !== OTHER && !(keyword in leaves);
  const name = isFree ? keyword : `topic-${Object.keys(leaves).length + 1}`;
  const examples = members.slice(0, EXAMPLES).map(({ text }) => text);
  const leaf = {
    description: `Proposed: queries about "${keyword}"`,
    difficulty: 2,
    keywords: keyword,
    examples,
  };
  branches[branch] = { ...leaves, [name]: leaf };
  return `${root}.${branch}.${name}`;
}

/**
 * Grows a copy of the taxonomy from its `other` buckets. In each round, a bucket's largest group
 * of queries with a term that the taxonomy lacks becomes a leaf, and all are labelled again.
 */
export function proposeNodes(start: Taxonomy, texts: string[], labelled: Example[]) {
  const taxonomy = structuredClone(start);
  const queries = [...new Set([...labelled.map(({ text }) => text), ...texts])].map((text) => ({
    text,
    terms: topicTerms(text),
  }));
  const given = new Map(labelled.map(({ text, intent }) => [text, intent]));
  const everywhere = byTerm(queries);
  const proposals: Proposal[] = [];
  for (let round = 1; round <= MAX_ROUNDS; round++) {
    const classifier = trainClassifier(taxonomy, labelled);
    const known = knownTerms(taxonomy);
    const open = queries.filter(
      ({ terms }) => !proposals.some(({ keyword }) => terms.has(keyword)),
    );
    const buckets = groupBy(
      open,
      ({ text }) => given.get(text) ?? labelQuery(classifier, text)?.intent ?? OTHER,
    );
    const before = proposals.length;
    for (const [bucket, inBucket] of buckets.filter(([intent]) => intent.endsWith(`.${OTHER}`))) {
      // Where a model has labelled, only its rows can show whether a term belongs to the bucket.
      const seen = (term: string) =>
        (everywhere.get(term) ?? []).filter(({ text }) => given.size === 0 || given.has(text));
      const [largest] = [...byTerm(inBucket)]
        .filter(
          ([term, members]) =>
            !known.has(term) &&
            members.length >= Math.max(MIN_CLUSTER, MIN_PURITY * seen(term).length),
        )
        .sort(([, a], [, b]) => b.length - a.length);
      if (!largest) continue;
      const [keyword, members] = largest;
      known.add(keyword);
      const intent = addLeaf(taxonomy, parentOf(bucket), keyword, members);
      proposals.push({ intent, keyword, rows: everywhere.get(keyword)?.length ?? 0, round });
    }
    if (proposals.length === before) return { taxonomy, proposals, settled: true };
  }
  return { taxonomy, proposals, settled: false };
}
