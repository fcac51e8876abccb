import { counted } from "@detour/evaluator";
import type { Finding, FuzzSummary } from "@detour/rollout";
import type { Block } from "../page.ts";

const MAX_SHOWN = 10;

export const blamedOn = ({ findings }: FuzzSummary, blame: Finding["blame"]) =>
  findings.filter((finding) => finding.blame === blame);

export function headline({
  agent,
  episodes,
  episodesWithBlindSpots,
  blindSpots,
  untried,
}: FuzzSummary) {
  const of = counted(episodes, "passing episode");
  if (blindSpots > 0) {
    return `${agent} has ${counted(blindSpots, "blind spot")}, in ${episodesWithBlindSpots} of ${of}.`;
  }
  return untried.length > 0
    ? `No blind spot of ${agent} was found in ${of}, but not all could be tried.`
    : `${agent} has no blind spot in ${of}.`;
}

/** The first of some lines under a title. */
function listed(title: string, lines: string[]): Block[] {
  const more =
    lines.length > MAX_SHOWN ? [`And ${lines.length - MAX_SHOWN} more, in the report.`] : [];
  return lines.length > 0 ? [[title, ...lines.slice(0, MAX_SHOWN), ...more].join("\n")] : [];
}

/** The worst of what `fuzz` found, for a terminal. */
export function describeFuzz(summary: FuzzSummary): Block[] {
  const own = blamedOn(summary, "agent").map(
    ({ domain, says, remedy, task }, at) =>
      `\n${at + 1}. ${domain}: ${remedy}\n   ${says}${task ? ` Task ${task}.` : ""}`,
  );
  const tools = blamedOn(summary, "tool").map(
    ({ domain, remedy, changes }) => `- ${domain}: ${remedy} It races with ${changes.join(", ")}.`,
  );
  return [
    ...(own.length > 0 ? listed(headline(summary), own) : [headline(summary)]),
    ...listed("Findings against tools, which fail no gate:", tools),
    ...listed(
      "Not tried or not settled:",
      summary.untried.map(({ what, why }) => `- ${what}: ${why}.`),
    ),
  ];
}
