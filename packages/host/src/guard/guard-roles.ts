import { InputError, messageOf } from "@detour/core";
import { allTools, type Listed } from "../mcp/all-tools.ts";
import type { Upstream } from "./upstream.ts";

export interface RoleOptions {
  /** Reads, beside the tools that the server marks read-only. */
  reads?: string[];
  /** Each is `tool.argument=pattern`: a call of that tool is a read if that argument matches. */
  readIf?: string[];
  /** The default is every other call: a commit or a mail is not destructive, and is final all the same. */
  final?: string[];
}

export type Role = "read" | "write" | "final";

/** The tools on every page of a server's list, or nothing if it will not give them. */
export function toolsOf(server: Upstream, params: object = {}): Promise<Listed[] | undefined> {
  const pageAt = async (cursor?: string) =>
    (await server.ask("tools/list", { ...params, cursor })).result;
  return allTools(pageAt).catch(() => undefined);
}

function ruleIn(text: string) {
  const [, tool, argument, pattern] = /^([^=]+)\.([^.=]+)=(.+)$/s.exec(text) ?? [];
  if (!tool || !argument || !pattern)
    throw new InputError(`--read-if ${text}: write it as tool.argument=pattern.`);
  try {
    return { tool, argument, pattern: new RegExp(pattern, "i") };
  } catch (error) {
    throw new InputError(`--read-if ${text}: ${messageOf(error)}.`);
  }
}

/** Says which of a server's calls are reads, and which are final steps. */
export class Roles {
  readonly #rules;

  constructor(private readonly options: RoleOptions) {
    this.#rules = (options.readIf ?? []).map(ruleIn);
  }

  of(listed: Listed[], tool: string, args: Record<string, unknown>): Role {
    const { reads, final } = this.options;
    const hints = listed.find(({ name }) => name === tool)?.annotations;
    const matches = this.#rules.some((rule) => {
      const value = args[rule.argument];
      return rule.tool === tool && typeof value === "string" && rule.pattern.test(value);
    });
    if (matches || reads?.includes(tool)) return "read";
    if (final?.includes(tool)) return "final";
    if (hints?.readOnlyHint) return "read";
    return final ? "write" : "final";
  }

  /** Refuses options that do not fit the server, or that would leave it unguarded. */
  check(listed: Listed[]): void {
    const { reads = [], final = [] } = this.options;
    const names = listed.map(({ name }) => name);
    const named = [...reads, ...this.#rules.map(({ tool }) => tool)];
    const stranger = [...named, ...final].find((name) => !names.includes(name));
    if (stranger)
      throw new InputError(`The server has no tool ${stranger}. It has ${names.join(", ")}.`);
    if (named.length > 0 || listed.some(({ annotations }) => annotations?.readOnlyHint)) return;
    throw new InputError(
      `The server marks no tool as read-only. Name those that are with --reads or --read-if: it has ${names.join(", ")}.`,
    );
  }
}
