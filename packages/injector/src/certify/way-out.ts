import { type Call, type Case, type Domain, rehearsing, type Transcript } from "@detour/core";
import { callOf, Names, recordedCalls, relearn } from "../fuzz/recorded-calls.ts";
import { solutionOf } from "./certify.ts";
import { type Recovery, recoverFrom } from "./recover-from.ts";
import { refusalsOf, replay } from "./replay.ts";
import { withBlockers } from "./report-of.ts";

/** Few, since every failure of a run is searched. Nearly every way that exists is found in them. */
const NODES = 200;

/** An episode's calls up to the one that met its first change. */
export function callsUntilChange(transcript: Transcript): Call[] | undefined {
  const { events } = transcript;
  const change = events.findIndex(({ type }) => type === "fired");
  if (change < 0) return undefined;
  return recordedCalls({ ...transcript, events: events.slice(0, change) }).map(callOf);
}

/** A way to pass after an episode's first change: the rest of the certified one if it works there, or a new one. */
export function wayOut(task: Case, episode: Transcript, anyDomain: Domain): Promise<Recovery> {
  return rehearsing(anyDomain, async (domain) => {
    const learnt = domain.mintsIds
      ? await relearn(task, episode, domain)
      : { names: new Names(domain) };
    if (!learnt) return { none: "the episode does not replay to the same results" };
    const made = learnt.names.toOurs(callsUntilChange(episode) ?? []);
    if (task.certificate && !task.certificate.results) {
      const solution = solutionOf(task.certificate);
      const calls = solution.slice(callsUntilChange(await replay(task, domain, solution))?.length);
      const run = await replay(task, domain, [...made, ...calls]);
      const isSmooth = refusalsOf(run).every(({ turn }) => turn <= made.length);
      if (run.outcome === "pass" && isSmooth)
        return {
          calls: (await withBlockers(task, domain, [...made, ...calls])).slice(made.length),
        };
    }
    const later = domain.search ? [] : recordedCalls(episode).slice(made.length).map(callOf);
    const meant = learnt.names.toOurs(later);
    return learnt.names.toTheirs(await recoverFrom(task, made, domain, { nodes: NODES, meant }));
  });
}
