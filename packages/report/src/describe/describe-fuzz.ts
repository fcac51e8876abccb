import type { Call } from "@detour/core";
import { counted } from "@detour/evaluator";
import type { Finding, FuzzSummary } from "@detour/rollout";
import type { Block, Page } from "../page.ts";

const MAX_SHOWN = 10;

const callText = ({ tool, args }: Call) =>
  `${tool}${Object.keys(args).length > 0 ? ` ${JSON.stringify(args)}` : ""}`;

const blamedOn = ({ findings }: FuzzSummary, blame: Finding["blame"]) =>
  findings.filter((finding) => finding.blame === blame);

function headline({ agent, episodes, episodesWithBlindSpots, blindSpots, untried }: FuzzSummary) {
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
      `\n${at + 1}. ${domain}: ${says}\n   ${remedy}${task ? ` Task ${task}.` : ""}`,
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

function factsOf({ changes, read, recovery, future, episodes, example, task }: Finding): Block {
  const facts = {
    "Brought about by": changes.join(", "),
    "What would show it": read && callText(read),
    [future === "fatal" ? "No way is left, so" : "The way out"]: recovery
      ?.map(callText)
      .join(", then "),
    "Seen in": `${counted(episodes, "episode")}, such as ${example}`,
    Task: task,
  };
  return Object.entries(facts).flatMap(([name, value]) => (value ? [[name, value]] : []));
}

export function fuzzPage(summary: FuzzSummary): Page {
  const { agent, episodes, episodesWithBlindSpots, blindSpots, tasks, untried } = summary;
  const tiles = [
    { label: "Blind spots", value: String(blindSpots), note: "each with one remedy" },
    {
      label: "Episodes with one",
      value: String(episodesWithBlindSpots),
      note: `of ${episodes} that passed`,
    },
    { label: "Not settled", value: String(untried.length), note: "listed last" },
    { label: "Tasks", value: String(tasks), note: "in tasks.jsonl" },
  ];
  const own = blamedOn(summary, "agent").map((finding, at) => ({
    heading: `${at + 1}. ${finding.domain}: ${finding.remedy}`,
    parts: [finding.says, factsOf(finding)],
  }));
  const open = untried.map(({ what, why, tasks = [] }) => [what, why, tasks.join(" ")]);
  return {
    title: `Blind spots of ${agent}`,
    sections: [
      { parts: [{ kind: "tiles", tiles }, headline(summary)] },
      ...own,
      {
        heading: "Findings against tools",
        parts: blamedOn(summary, "tool").flatMap((it) => [`${it.says} ${it.remedy}`, factsOf(it)]),
      },
      {
        heading: "Not tried or not settled",
        parts: open.length > 0 ? [[["what", "why", "tasks"], ...open]] : [],
      },
    ],
  };
}
