import { existsSync } from "node:fs";
import { join } from "node:path";
import {
  DetourError,
  dataWithoutSecrets,
  digest,
  formatVersion,
  readJson,
  type Turn,
  turnSchema,
  writeJson,
} from "@detour/core";
import { z } from "zod";
import type { ModelSettings } from "./model-settings.ts";

const recordingSchema = z.object({ format: formatVersion(1), turn: turnSchema });

type Answer = (request: object, ask: () => Promise<Turn>) => Promise<Turn>;

/** Answers from a folder with one file for each reply, named after the whole request. */
export function recordings({ folder, mode }: NonNullable<ModelSettings["recordings"]>): Answer {
  // Equal requests share one reply, so that a recording run sees what its replays will.
  const pending = new Map<string, Promise<Turn>>();

  async function load(path: string, ask: () => Promise<Turn>): Promise<Turn> {
    if (existsSync(path)) return (await readJson(path, recordingSchema)).turn;
    if (mode === "replay") {
      throw new DetourError(
        `${folder} has no reply to this request: the prompt, the tools or a setting has changed. ` +
          "Record again with --record.",
      );
    }
    const turn = await ask();
    await writeJson(path, { format: 1, turn });
    return turn;
  }

  return (request, ask) => {
    // A reply is stored without its secrets, and so comes back in the next request of a replay.
    const path = join(folder, `${digest(dataWithoutSecrets(request))}.json`);
    const turn = pending.get(path) ?? load(path, ask).finally(() => pending.delete(path));
    pending.set(path, turn);
    return turn;
  };
}
