import type { Input, ToolName } from "./specs.ts";
import type { Conditions } from "./world/conditions.ts";

/** Answers one tool. It gives plain data, or calls `refuse`. */
export type Handler<Name extends ToolName> = (
  input: Input<Name>,
  conditions: Conditions,
) => unknown;

export type Handlers = { [Name in ToolName]: Handler<Name> };
