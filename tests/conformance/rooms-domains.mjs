// The rooms in memory, in one shared system, and in a system for each episode.
import { connectDomain, defineDomain, refuse, toolsFor } from "detour";
import { z } from "zod";
import { fresh, TOOLS } from "./rooms.mjs";

const offered = (dress) =>
  Object.fromEntries(
    Object.entries(TOOLS)
      .filter(([, { isHidden }]) => !isHidden)
      .map(([name, { takes, isRead, run }]) => {
        const input = z.object(Object.fromEntries(takes.map((key) => [key, z.string()])));
        return [name, dress({ kind: isRead ? "read" : "write", description: name, input }, run)];
      }),
  );

const room = z.object({ open: z.boolean(), team: z.string().nullable(), plant: z.string() });
const state = z.object({ rooms: z.record(z.string(), room) });

export const memory = defineDomain({
  name: "memory",
  state,
  tools: offered(({ kind, ...spec }, run) =>
    toolsFor(state)[kind]({
      ...spec,
      run(args, context) {
        try {
          return run(context.state, args);
        } catch (error) {
          return refuse(error.message);
        }
      },
    }),
  ),
});

function system() {
  const held = fresh();
  return {
    held,
    reset: (given) => Object.assign(held, given),
    read: () => held,
    patch: ({ path: [, name, field], value }) =>
      Object.assign(held.rooms[name], { [field]: value }),
  };
}
const tools = offered((spec, run) => ({ ...spec, run: (args, { held }) => run(held, args) }));

export const shared = connectDomain({ name: "shared", tools, ...system() });
export const opened = connectDomain({ name: "opened", tools, open: system });
