import { checkServerSetup, type Dispatch, preparePython } from "@detour/cascade";
import { InputError, type Progress } from "@detour/core";
import { remoteTrainer } from "../worker/training-jobs.ts";
import { TINY, type TrainingConfig } from "./config.ts";

/** Where a run's Python processes go. */
export interface Machine {
  python: string;
  dispatch?: Dispatch;
  close?(): Promise<void>;
}

/** Refuses the settings of `trainer` and `server` that cannot work together. */
export function checkMachineSettings({ policy, trainer, server }: TrainingConfig): void {
  if (trainer.gpus && new Set(trainer.gpus).size < trainer.processes) {
    throw new InputError("trainer.gpus: needs a GPU of its own for each of trainer.processes.");
  }
  if (trainer.parallel === "fsdp" && trainer.processes < 2) {
    throw new InputError("trainer.parallel: fsdp needs trainer.processes of 2 or more.");
  }
  if (server.engine !== "vllm") {
    if (server.vllmFlags.length > 0)
      throw new InputError("server.vllmFlags: needs server.engine: vllm.");
    return;
  }
  if (policy.model === TINY)
    throw new InputError("server.engine: vllm needs a pretrained policy.model.");
  const areApart = server.gpus?.every((gpu) => trainer.gpus && !trainer.gpus.includes(gpu));
  const isCapped = server.vllmFlags.some((flag) => flag.startsWith("--gpu-memory-utilization"));
  if (policy.device !== "cpu" && !areApart && !isCapped) {
    throw new InputError(
      "server.engine: vllm takes most of a GPU's memory. Set trainer.gpus and server.gpus apart, " +
        "or lower --gpu-memory-utilization in server.vllmFlags.",
    );
  }
}

/** Checks and installs what it can before a run has a folder, and gives the rest to do after. */
export async function prepareMachine(
  { trainer, server }: TrainingConfig,
  { redis, progress, signal }: { redis?: string; progress: Progress; signal?: AbortSignal },
): Promise<(folder: string) => Promise<Machine>> {
  const vllm = server.engine === "vllm";
  if (trainer.dispatch === "child") {
    checkServerSetup({ vllm });
    const python = await preparePython(progress);
    return async () => ({ python });
  }
  if (redis === undefined) throw new InputError("trainer.dispatch: queue needs --redis.");
  const firstFew = Array.from({ length: trainer.processes }, (_, gpu) => gpu);
  const gpus = [...new Set([...(trainer.gpus ?? firstFew), ...(server.gpus ?? [])])];
  gpus.sort((one, other) => one - other);
  return async (folder) => ({
    python: "python3",
    ...(await remoteTrainer(redis, { folder, gpus, vllm }, { progress, signal })),
  });
}
