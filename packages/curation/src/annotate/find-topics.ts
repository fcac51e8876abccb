import { isUnspaced } from "../words.ts";
import { termsOf } from "./features.ts";
import { kMeans } from "./k-means.ts";

export const MIN_TOPIC_ROWS = 5;
const MAX_CLUSTERS = 64;
const MAX_KEYWORDS = 5;
/** A keyword is in at least this share of its cluster's queries. */
const MIN_KEYWORD_SHARE = 0.2;
/** Beside the first keyword, a further one has at least this share of its queries in the cluster. */
const MIN_OWN_SHARE = 0.5;

export interface Query {
  text: string;
  terms: Set<string>;
}

export interface Topic {
  /** The commonest first. */
  keywords: string[];
  members: Query[];
}

/** Words that could name a topic: long ones, and pairs of Chinese characters. */
export function topicTerms(text: string): Set<string> {
  const terms = termsOf(text).map((term, at, all) => {
    if (!isUnspaced(term)) return term.length >= 4 ? term : "";
    return isUnspaced(all[at + 1] ?? "") ? term + all[at + 1] : "";
  });
  return new Set(terms.filter(Boolean));
}

/** How many of the queries have each term. */
export function countTerms(queries: Pick<Query, "terms">[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { terms } of queries) {
    for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);
  }
  return counts;
}

/** Clusters a bucket by its vectors. A cluster is a topic if words that `mayName` takes mark it. */
export function findTopics(
  bucket: (Query & { vector: Int8Array })[],
  mayName: (term: string) => boolean,
): Topic[] {
  const inBucket = countTerms(bucket);
  const taken: string[] = [];
  const clusters = kMeans(bucket, Math.min(MAX_CLUSTERS, Math.ceil(Math.sqrt(bucket.length / 2))));
  return clusters.flatMap((cluster) => {
    // One topic may have been cut into several clusters, of which the largest speaks for all.
    const open = cluster.filter(({ terms }) => !taken.some((term) => terms.has(term)));
    const least = Math.max(MIN_TOPIC_ROWS, MIN_KEYWORD_SHARE * cluster.length);
    const keywords = [...countTerms(open)]
      .filter(([term, count]) => count >= least && mayName(term))
      .sort(([, a], [, b]) => b - a)
      .filter(([term, count], at) => at === 0 || count >= MIN_OWN_SHARE * (inBucket.get(term) ?? 0))
      .slice(0, MAX_KEYWORDS)
      .map(([term]) => term);
    taken.push(...keywords);
    const members = open.filter(({ terms }) => keywords.some((term) => terms.has(term)));
    return members.length > 0 ? [{ keywords, members }] : [];
  });
}
