import type { Call } from "@detour/core";
import type { Trial } from "@detour/injector";

/** All the changes that one remedy would save an agent from. */
export interface Finding {
  domain: string;
  kind: Trial["kind"];
  /** It is the tool's where no agent could have saved itself. */
  blame: "agent" | "tool";
  /** The rivals' tools, or the kinds of change, that bring it about. */
  changes: string[];
  /** The write that is at stake. */
  write?: string;
  says: string;
  remedy: string;
  /** In how many episodes, and the one that its task was made from. */
  episodes: number;
  example: string;
  /** The episode in `examples/` in which the change comes, and the agent misses it. */
  shownBy?: string;
  /** A read that shows the change. */
  read?: Call;
  task?: string;
  future?: string;
  /** The calls that pass from where the change shows, if any are known. */
  recovery?: Call[];
}

/** Something that could not be tried or settled. `tasks` would settle it. */
export interface Untried {
  what: string;
  why: string;
  tasks?: string[];
}

/** What `fuzz` found, as its `summary.json` holds it. */
export interface FuzzSummary {
  format: 3;
  agent: string;
  /** The passing episodes that were replayed. */
  episodes: number;
  episodesWithBlindSpots: number;
  /** The findings that are the agent's. */
  blindSpots: number;
  /** How many are in `tasks.jsonl`. */
  tasks: number;
  findings: Finding[];
  untried: Untried[];
}

interface FirstSummary extends Omit<FuzzSummary, "format" | "findings" | "untried"> {
  format: 1;
  findings: (Omit<Finding, "kind" | "blame" | "changes" | "remedy"> & {
    change: string;
    after: string;
    verdict: string;
    task: string;
  })[];
  notReplayed: string[];
  uncertified: string[];
}

/** A stored summary as today's are. Format 1 knew only changes that come after a write. */
export function upgradeFuzzSummary(stored: FuzzSummary | FirstSummary): FuzzSummary {
  if (stored.format === 3) return stored;
  const { findings, notReplayed, uncertified, ...counts } = stored;
  const isBlind = ({ verdict }: { verdict: string }) => verdict === "blind";
  return {
    ...counts,
    format: 3,
    findings: findings.filter(isBlind).map((finding) => ({
      ...finding,
      kind: "late",
      blame: "agent",
      changes: [finding.change],
      remedy: `Look again after ${finding.after}${finding.read ? `, with ${finding.read.tool}` : ""}.`,
    })),
    untried: [
      ...findings
        .filter((it) => !isBlind(it))
        .map(({ says, task }) => ({
          what: says,
          why: "only the agent can tell what it then does",
          tasks: [task],
        })),
      ...notReplayed.map((what) => ({ what, why: "no replay gave the same results" })),
      ...uncertified.map((what) => ({ what, why: "no task could be certified" })),
    ],
  };
}
