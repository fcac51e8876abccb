import { InputError, messageOf } from "@detour/core";
import type { Tool } from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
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
export type Listed = Pick<Tool, "name" | "annotations">;

const hint = z.boolean().optional().catch(undefined);
const hintsSchema = z.object({ readOnlyHint: hint });
const pageSchema = z.object({
  tools: z.array(z.object({ name: z.string(), annotations: hintsSchema.optional().catch({}) })),
  nextCursor: z.string().nullish(),
});

/** The tools on every page of a server's list, or nothing if it will not give them. */
export async function toolsOf(
  server: Upstream,
  params: object = {},
): Promise<Listed[] | undefined> {
  const tools: Listed[] = [];
  const cursors = new Set<string | undefined>();
  for (let cursor: string | undefined; !cursors.has(cursor); ) {
    cursors.add(cursor);
    const page = pageSchema.safeParse(
      (await server.ask("tools/list", { ...params, cursor })).result,
    ).data;
    if (!page) return undefined;
    tools.push(...page.tools);
    cursor = (page.tools.length > 0 && page.nextCursor) || undefined;
  }
  return tools;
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
