import { existsSync } from "node:fs";
import { InputError } from "@detour/core";
import { type JsonService, listen } from "@detour/host";
import { findRuns, folderSource, renderViewer } from "@detour/report";
import { z } from "zod";
import { route } from "../serve/json-route.ts";

export interface ViewOptions {
  /** The default is any free one. */
  port?: number;
}

const ofRun = z.object({ run: z.string() });

/** Serves the viewer on 127.0.0.1, for one run or for all the runs in a folder. It writes nothing. */
export async function view(
  folder: string,
  { port = 0 }: ViewOptions = {},
): Promise<{ url: string; close(): Promise<void> }> {
  if (!existsSync(folder)) throw new InputError(`${folder}: there is no such folder.`);
  const runs = await findRuns(folder);
  if (runs.length === 0) {
    throw new InputError(
      `${folder}: holds no run. Give the --out of a command, or a folder above it.`,
    );
  }
  const closing = new AbortController();
  const source = folderSource(folder, closing.signal);
  const service: JsonService = {
    base: "/",
    page: await renderViewer(runs[0] === "." ? "." : undefined),
    refusal: (error) => ({ error }),
    routes: {
      "/runs": route(z.object({}), source.runs),
      "/run": route(ofRun, source.run),
      "/episodes": route(ofRun.catchall(z.string()), source.episodes),
      "/episode": route(ofRun.extend({ episode: z.string() }), source.episode),
      "/compare": route(ofRun.extend({ against: z.string() }), source.compare),
    },
  };
  const { url = "", close } = await listen(service, { port });
  return {
    url,
    close() {
      closing.abort();
      return close();
    },
  };
}
