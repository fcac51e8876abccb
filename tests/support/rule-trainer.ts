// A trainer that makes no gradient step, for tests of what a run does with a policy whose ways are known.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Trainer } from "detour";

export const rowsOf = (path: string) =>
  readFileSync(path, "utf8")
    .match(/.+/g)
    .map((line) => JSON.parse(line));

/** `reply` is given a request and the checkpoint that is served. */
export function ruleTrainer(
  reply = async (_request, _checkpoint) => ({ content: "Hello." }),
): Trainer {
  return {
    async train(job) {
      for await (const { steps } of job.batches()) {
        const made = steps.map(({ learningRate }) => ({ loss: 0, learningRate, tokens: 1 }));
        await job.commit(made, async (folder) => writeFileSync(join(folder, "weights"), ""));
      }
    },
    async serve(first) {
      let served = first;
      const complete = async (request) => ({
        message: await reply(request, served),
        tokens: { promptIds: [request.messages.length], completionIds: [2], logprobs: [0] },
      });
      return {
        async load(checkpoint) {
          served = checkpoint;
        },
        model: () => ({ name: "rules", complete }),
        stop: async () => {},
      };
    },
  };
}
