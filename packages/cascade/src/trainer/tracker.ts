import { rm } from "node:fs/promises";
import { join } from "node:path";
import { messageOf, type Progress } from "@detour/core";
import type { TrainingSettings } from "../recipe/config.ts";
import { preparePython } from "./python.ts";
import { spawnTrainer } from "./python-process.ts";

const TRACKERS = ["tensorboard", "wandb", "mlflow"] as const;

type Figures = Record<string, number | null | undefined>;

/** Takes a run's figures in order. A resumed run gives them all again, from the start. */
export interface Tracker {
  /** Each SFT update and each RL step is one step further along the run's one axis. */
  step(section: string, figures: Figures): void;
  /** For the weights after the latest step. */
  note(section: string, figures: Figures): void;
  close(): Promise<void>;
}

export const noTracker: Tracker = { step() {}, note() {}, async close() {} };

/** Starts the trackers that a config turns on. One that fails later does not end the training. */
export async function openTracker(
  { trainer }: TrainingSettings,
  folder: string,
  progress: Progress,
): Promise<Tracker> {
  const names = TRACKERS.filter((name) => trainer[name]);
  if (names.length === 0) return noTracker;
  await rm(join(folder, "tensorboard"), { recursive: true, force: true });
  let onReady = () => {};
  const ready = new Promise<void>((resolve) => (onReady = resolve));
  const child = spawnTrainer(await preparePython(progress), {
    args: ["-m", "detour_trainer", "track", folder, ...names],
    role: "tracker",
    log: join(folder, "tracker.log"),
    onEvent: () => onReady(),
  });
  await Promise.race([ready, child.ended]);
  child.ended.catch((error) => progress.warn(messageOf(error)));

  let step = 0;
  function note(section: string, given: Figures): void {
    const known = Object.entries(given).filter(([, value]) => typeof value === "number");
    const figures = Object.fromEntries(known.map(([name, it]) => [`${section}/${name}`, it]));
    child.send(JSON.stringify({ step, figures }));
  }
  return {
    step(section, figures) {
      step += 1;
      note(section, figures);
    },
    note,
    close: child.stop,
  };
}
