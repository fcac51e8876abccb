import { existsSync } from "node:fs";
import { mkdir, readdir } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { explainFileError, InputError } from "../errors.ts";
import { canonicalJson, isJsonObject, jsonObjectSchema } from "../json.ts";
import { withoutRequestKeys } from "../secrets/without-request-keys.ts";
import { formatVersion } from "./format-version.ts";
import { isLockFile, lockFolder } from "./lock-folder.ts";
import { readJson } from "./read-data.ts";
import { writeJson } from "./write-file.ts";

const MANIFEST = "run.json";
const MAX_VALUE_SHOWN = 60;

const manifestSchema = z.object({
  format: formatVersion(1),
  kind: z.string(),
  settings: jsonObjectSchema,
});

/** What a run folder was made by: the kind of command, and all that affects its results. */
export type Manifest = z.infer<typeof manifestSchema>;

export async function readManifest(folder: string): Promise<Manifest> {
  const path = join(folder, MANIFEST);
  if (!existsSync(path)) throw new InputError(`${folder}: not a run folder (no ${MANIFEST}).`);
  return readJson(path, manifestSchema);
}

/**
 * Takes a folder for one run, until `release`. A new folder records the settings. One that has
 * them already is resumed, and one with other settings is refused, with the difference named.
 */
export async function claimFolder(
  folder: string,
  run: { kind: string; settings: object },
): Promise<{ resumed: boolean; release(): Promise<void> }> {
  await mkdir(folder, { recursive: true }).catch((error) => {
    throw explainFileError(error, folder);
  });
  const release = await lockFolder(folder);
  try {
    const resumed = existsSync(join(folder, MANIFEST));
    const asked = { kind: run.kind, settings: withoutRequestKeys(run.settings) };
    const stored = resumed ? await readManifest(folder) : undefined;
    if (stored) {
      const was = { kind: stored.kind, ...withoutRequestKeys(stored.settings) };
      refuseDifferences(folder, was, { kind: asked.kind, ...asked.settings });
    } else await refuseStrangers(folder);
    // Stored settings can differ only by a secret, which then goes.
    if (canonicalJson(stored?.settings) !== canonicalJson(asked.settings)) {
      await writeJson(join(folder, MANIFEST), { format: 1, ...asked });
    }
    return { resumed, release };
  } catch (error) {
    await release();
    throw error;
  }
}

async function refuseStrangers(folder: string): Promise<void> {
  const names = await readdir(folder);
  const stranger = names.find((name) => !isLockFile(name) && !name.endsWith(".partial"));
  if (stranger === undefined) return;
  throw new InputError(
    `${folder}: holds files that are not a run's, such as ${stranger}. Pass an empty --out.`,
  );
}

function refuseDifferences(folder: string, stored: unknown, asked: unknown): void {
  const found = differences(stored, asked, []);
  if (found.length === 0) return;
  throw new InputError(
    `${folder}: was started with other settings (${found.slice(0, 4).join("; ")}). ` +
      "It is left as it was. Pass another --out, or resume it with all that it was started with.",
  );
}

function differences(stored: unknown, asked: unknown, path: string[]): string[] {
  if (isJsonObject(stored) && isJsonObject(asked)) {
    const keys = new Set([...Object.keys(stored), ...Object.keys(asked)]);
    return [...keys].flatMap((key) => differences(stored[key], asked[key], [...path, key]));
  }
  const [was, is] = [canonicalJson(stored), canonicalJson(asked)];
  if (was === is) return [];
  const short = Math.max(was.length, is.length) <= MAX_VALUE_SHOWN;
  return [`${path.join(".")} ${short ? `was ${was} and is now ${is}` : "has changed"}`];
}
