import type { JsonObject } from "@detour/core";

/** A tool as its server describes it. */
export interface ServedTool {
  name: string;
  description: string;
  /** The JSON Schema of its arguments. */
  schema: JsonObject;
  isRead: boolean;
  /** Why it cannot be offered. */
  leftOut?: string;
}

/** A client of one running server. */
export interface System {
  list(): Promise<ServedTool[]>;
  /** What the server wants a model to know. */
  instructions(): Promise<string>;
  /** It refuses what the server holds against the call. Any other throw is an outage. */
  call(tool: string, args: JsonObject): Promise<unknown>;
  close(): Promise<void>;
}
