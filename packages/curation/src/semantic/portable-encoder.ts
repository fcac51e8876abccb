import { copyFile, mkdir } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { explainFileError, type Progress } from "@detour/core";
import { distil } from "./distil.ts";
import { hashedVector } from "./hashed-vector.ts";
import { isStaticModel, MODEL_FILES, readStaticModel } from "./model2vec.ts";
import { staticEncoder } from "./static-vector.ts";

/** The name of the static model that Detour distils for itself. */
export const STATIC = "static";

/** An encoder that any thread or worker can run: the static model in `folder`, or hashed words. */
export interface PortableEncoder {
  folder?: string;
}

export async function loadEncoder({ folder }: PortableEncoder) {
  return folder === undefined ? hashedVector : staticEncoder(await readStaticModel(folder));
}

async function distilledModel(cache: string | undefined, progress: Progress): Promise<string> {
  const root = cache ?? join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "detour");
  const folder = join(root, "static-minilm-v1");
  if (!(await isStaticModel(folder))) await distil("minilm", folder, progress);
  return folder;
}

/** Copies a static model into the run, where workers can read it and a resume finds it unchanged. */
export async function installModel(
  name: string,
  folder: string,
  { cache, progress }: { cache?: string; progress: Progress },
): Promise<PortableEncoder> {
  if (await isStaticModel(folder)) return { folder };
  const source = name === STATIC ? await distilledModel(cache, progress) : name;
  await readStaticModel(source);
  try {
    await mkdir(folder, { recursive: true });
    for (const file of MODEL_FILES) await copyFile(join(source, file), join(folder, file));
  } catch (error) {
    throw explainFileError(error);
  }
  return { folder };
}
