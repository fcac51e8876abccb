import { existsSync } from "node:fs";
import { InputError } from "@detour/core";
import { type JsonService, listen } from "@detour/host";
import { findRuns, folderSource, renderViewer } from "@detour/report";
import { findRecovery } from "@detour/rollout";
import pLimit from "p-limit";
import { z } from "zod";
import { loadOwnWorld, type OwnCode, type OwnWorld } from "../domain-registry.ts";
import { route } from "../serve/json-route.ts";

/** With your own world or domains, recoveries are searched for their episodes too. */
export interface ViewOptions extends OwnCode, OwnWorld {
  /** The default is any free one. */
  port?: number;
  /** The secret part of the address. With the same one and the same port, open pages go on. */
  credential?: string;
}

const ofRun = z.object({ run: z.string() });
const ofList = ofRun.catchall(z.string());

/** Serves the viewer on 127.0.0.1, for one run or for all the runs in a folder. It writes nothing. */
export async function view(
  folder: string,
  { port = 0, credential, ...code }: ViewOptions = {},
): Promise<{ url: string; close(): Promise<void> }> {
  if (!existsSync(folder)) throw new InputError(`${folder}: there is no such folder.`);
  const runs = await findRuns(folder);
  if (runs.length === 0) {
    throw new InputError(
      `${folder}: holds no run. Give the --out of a command, or a folder above it.`,
    );
  }
  if (credential !== undefined && !/^[\w-]{22,}$/.test(credential)) {
    throw new InputError("The viewer's credential must be 22 or more letters, digits, - or _.");
  }
  const world = await loadOwnWorld(code);
  const closing = new AbortController();
  // A domain may have only one instance.
  const inTurn = pLimit(1);
  const source = folderSource(folder, {
    signal: closing.signal,
    findRecovery: (task, episode) => inTurn(findRecovery, task, episode, world.domains),
  });
  const service: JsonService = {
    base: "/",
    page: await renderViewer(runs[0] === "." ? "." : undefined),
    credential,
    refusal: (error) => ({ error }),
    routes: {
      "/runs": route(z.object({}), source.runs),
      "/run": route(ofRun, source.run),
      "/episodes": route(ofList, source.episodes),
      "/sets": route(ofList, source.sets),
      "/pool": route(ofList, source.pool),
      "/episode": route(ofRun.extend({ episode: z.string() }), source.episode),
      "/compare": route(ofRun.extend({ against: z.string() }), source.compare),
    },
  };
  const { url = "", close } = await listen(service, { port }).catch(async (error) => {
    await world.file?.close();
    throw error;
  });
  return {
    url,
    close() {
      closing.abort();
      return close().finally(() => world.file?.close());
    },
  };
}
