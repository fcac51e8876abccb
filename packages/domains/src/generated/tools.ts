import { find, jsonSchema, refuse, type Tool, toolsFor } from "@detour/core";
import { z } from "zod";
import { sortedRecords } from "../kit/records.ts";
import type { GeneratedWorld } from "./world.ts";

export const stateSchema = z.object({
  items: sortedRecords(z.object({ held: z.boolean() }).catchall(jsonSchema)),
  confirmed: z.boolean(),
});
export type State = z.infer<typeof stateSchema>;

const tool = toolsFor(stateSchema);

export const heldIn = ({ items }: State) => Object.keys(items).filter((id) => items[id]?.held);

/** No call is refused for a broken limit, so only a look tells what to do. */
export function toolsOf(world: GeneratedWorld): Record<string, Tool<State>> {
  const { key, parts, fields } = world;
  const [none, one] = [z.object({}), z.object({ [key]: z.string() })];

  function build({ role, noun, says: description }: GeneratedWorld["tools"][number]): Tool<State> {
    // The registers of other nouns are empty.
    const itemsIn = (state: State) => (noun === world.noun ? state.items : {});
    const itemAt = (state: State, id = "") => find(itemsIn(state), id, noun);
    const shown = (state: State, id = "") => {
      const item = itemAt(state, id);
      const values = Object.fromEntries(fields.map(({ name }) => [name, item[name]]));
      return { [key]: id, ...values, held: item.held || undefined };
    };
    const mark = (held: boolean) =>
      tool.write({
        description,
        input: one,
        run(input, { state }) {
          const item = itemAt(state, input[key]);
          if (state.confirmed) refuse("That is confirmed, and cannot be changed.");
          if (item.held === held) refuse(held ? "You hold it already." : "You do not hold it.");
          if (held && heldIn(state).length === parts) refuse("You can hold no more.");
          item.held = held;
          return held ? "held" : "released";
        },
      });
    switch (role) {
      case "list":
        return tool.read({
          description,
          input: none,
          run: (_, { state }) => Object.keys(itemsIn(state)).map((id) => shown(state, id)),
        });
      case "read":
        return tool.read({
          description,
          input: one,
          run: (input, { state }) => shown(state, input[key]),
        });
      case "take":
      case "drop":
        return mark(role === "take");
      case "confirm":
        return tool.write({
          description,
          input: none,
          run(_, { state }) {
            if (heldIn(state).length === 0) refuse("You hold nothing.");
            state.confirmed = true;
            return "confirmed";
          },
        });
    }
  }

  return Object.fromEntries(world.tools.map((spec) => [spec.name, build(spec)]));
}
