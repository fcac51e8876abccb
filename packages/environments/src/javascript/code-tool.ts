export type Args = Record<string, unknown>;

/** A tool of a user's module. */
export interface CodeTool {
  /** Its entry in an MCP list, but for its name. */
  describe(): Promise<object>;
  run?(args: Args): Promise<unknown>;
}
