import type { Call } from "@detour/core";
import { counted } from "@detour/evaluator";
import type { Finding, FuzzSummary } from "@detour/rollout";
import { blamedOn, headline } from "../describe/describe-fuzz.ts";
import type { Page, Part } from "../page.ts";

const TOOLS_NOTE =
  "No agent could have saved itself from these, so they are no blind spots and fail no gate.";

const callText = ({ tool, args }: Call) =>
  `${tool}${Object.keys(args).length > 0 ? ` ${JSON.stringify(args)}` : ""}`;

function partsOf(finding: Finding): Part[] {
  const { says, changes, read, recovery, future, episodes, shownBy, task } = finding;
  const facts = [
    { label: "See it happen", text: shownBy && "An episode with the change", episode: shownBy },
    { label: "Brought about by", text: changes.join(", ") },
    { label: "What would show it", text: read && callText(read) },
    {
      label: future === "fatal" ? "No way is left, so" : "The way out",
      text: recovery?.map(callText).join(", then "),
    },
    { label: "Would break", text: counted(episodes, "passing episode") },
    { label: "Task", text: task },
  ];
  return [
    says,
    { kind: "facts", facts: facts.flatMap(({ text, ...it }) => (text ? { ...it, text } : [])) },
  ];
}

/** What `fuzz` found. The blind spots have the numbers that the terminal gave them. */
export function fuzzPage(summary: FuzzSummary): Page {
  const { agent, episodes, episodesWithBlindSpots, blindSpots, tasks, untried } = summary;
  const ofTools = blamedOn(summary, "tool");
  const tiles = [
    { label: "Blind spots", value: String(blindSpots), note: "each with one remedy" },
    {
      label: "Episodes with one",
      value: String(episodesWithBlindSpots),
      note: `of ${episodes} that passed`,
    },
    { label: "Against tools", value: String(ofTools.length), note: "not the agent's fault" },
    { label: "Not settled", value: String(untried.length), note: "listed last" },
    { label: "Tasks", value: String(tasks), note: "in tasks.jsonl" },
  ];
  const open = untried.map(({ what, why, tasks = [] }) => [what, why, tasks.join(" ")]);
  return {
    title: `Blind spots of ${agent}`,
    sections: [
      { parts: [headline(summary), { kind: "tiles", tiles }] },
      ...blamedOn(summary, "agent").map((finding, at) => ({
        heading: `${at + 1}. ${finding.domain}: ${finding.remedy}`,
        parts: partsOf(finding),
      })),
      { heading: "Findings against tools", parts: ofTools.length > 0 ? [TOOLS_NOTE] : [] },
      ...ofTools.map((finding) => ({
        subheading: `${finding.domain}: ${finding.remedy}`,
        parts: partsOf(finding),
      })),
      {
        heading: "Not tried or not settled",
        parts: open.length > 0 ? [[["what", "why", "tasks"], ...open]] : [],
      },
    ],
  };
}
