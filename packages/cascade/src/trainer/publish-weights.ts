import { existsSync } from "node:fs";
import { copyFile, link, mkdir, readdir, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { type Host, startPython } from "./python-process.ts";

const TRAINER_STATE = "trainer-state.pt";

async function fillOnce(target: string, fill: (draft: string) => Promise<void>): Promise<void> {
  if (existsSync(target)) return;
  const draft = `${target}.partial`;
  await rm(draft, { recursive: true, force: true });
  await mkdir(draft, { recursive: true });
  await fill(draft);
  await rename(draft, target);
}

/** Keeps a checkpoint's weights, without its optimiser, where the trainer will not delete them. */
export function keepWeights(checkpoint: string, target: string): Promise<void> {
  return fillOnce(target, async (draft) => {
    for (const name of await readdir(checkpoint)) {
      const [from, to] = [join(checkpoint, name), join(draft, name)];
      if (name !== TRAINER_STATE) await link(from, to).catch(() => copyFile(from, to));
    }
  });
}

/** Writes a checkpoint as a plain Hugging Face model, with any LoRA adapter merged in. */
export function publishWeights(checkpoint: string, target: string, host: Host): Promise<void> {
  if (!existsSync(join(checkpoint, "adapter_config.json"))) return keepWeights(checkpoint, target);
  return fillOnce(target, (draft) => {
    const launch = { role: "merge", args: ["merge", checkpoint, draft], log: `${target}.log` };
    return startPython(host, launch).ended;
  });
}
