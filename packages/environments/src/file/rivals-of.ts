import type { Call, Rivals } from "@detour/core";
import { SCRATCH } from "../systems/scratch.ts";
import type { Server } from "../systems/server.ts";
import type { WorldTool } from "./list-tools.ts";
import type { WorldSettings } from "./world-schema.ts";

interface Found {
  tools: ReadonlyMap<string, WorldTool>;
  servers: Server[];
  /** The tools that the world's own list takes in. */
  chosen: string[];
}

/** What `fuzz` may have someone else do. */
export function rivalsOf(
  settings: WorldSettings,
  { tools, servers, chosen }: Found,
  file: string,
): Rivals {
  const { rivals, reset = [], cases, state, hidden, testSystem } = settings;
  const named = rivals?.map((rival) => (typeof rival === "string" ? rival : rival.tool));
  // A reset is no one's everyday work.
  const isRival = ([name, { isRead }]: [string, WorldTool]) =>
    named?.includes(name) ??
    (!isRead && [...chosen, ...hidden].includes(name) && !reset.some(({ tool }) => tool === name));
  const written: Call[] = [
    ...(rivals ?? []).filter((rival) => typeof rival !== "string"),
    ...cases.flatMap(({ changes, setup }) => [...changes.flatMap(({ calls }) => calls), ...setup]),
    ...Object.values(state).filter(({ tool }) => !hidden.includes(tool)),
  ];
  const texts = written.map(({ tool, args }) =>
    JSON.stringify({ tool, args }).replaceAll(/\$\{scratch\}/g, SCRATCH),
  );
  const live = testSystem ? undefined : servers.find(({ mayBeLive }) => mayBeLive);
  const danger = live?.words
    ? `${live.name} is from mcpServers and is given no \${scratch} for its data`
    : `Detour did not start the server of ${live?.name}`;
  const refusal =
    `${file}: this makes writes of Detour's own choosing, and ${danger}. ` +
    "If it is a test system, say so with testSystem: true.";
  return {
    tools: Object.fromEntries(
      [...tools]
        .filter(isRival)
        .map(([name, { schema, description }]) => [name, { ...schema, description }]),
    ),
    calls: [...new Set(texts)]
      .filter((text) => !/"\$\{/.test(text))
      .map((text) => JSON.parse(text)),
    refusal: live && refusal,
  };
}
