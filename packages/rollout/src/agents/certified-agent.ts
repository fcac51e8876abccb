import { type BaseTask, type Domain, InputError, isCertified, type LoopAgent } from "@detour/core";
import { Names, reportOf, solutionOf } from "@detour/injector";

const LAST_WORDS = "That is done.";

/** A teacher for a domain that has no planner. It makes a task's certified calls, with the ids that it is shown. */
export function certifiedAgent(domain: Domain, task: BaseTask): LoopAgent {
  if (!isCertified(task)) {
    throw new InputError(
      `Task ${task.id} has no certificate to teach from. Set teacher to a model.`,
    );
  }
  const { certificate, checklist } = task;
  return {
    name: "certificate",
    async run(desk) {
      const names = new Names(domain);
      const solution = solutionOf(certificate);
      const report = await reportOf(task, domain, solution);
      const calls = report
        ? [...solution.filter(({ tool }) => tool !== report.tool), report]
        : solution;
      for (const [at, { tool, args }] of calls.entries()) {
        const { result = null } = await desk.call(tool, names.toOurs(args));
        const shown = certificate.results?.solution[at];
        if (shown) names.match(result, shown);
      }
      return names.toOurs(checklist.answer ?? LAST_WORDS);
    },
  };
}
