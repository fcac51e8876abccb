import { isJsonObject } from "@detour/core";
import {
  failureOf,
  inTime,
  type Outcome,
  outcomeOf,
  Watch,
  type WatchOptions,
} from "@detour/guard";
import type { Listed } from "../mcp/all-tools.ts";
import { type Roles, toolsOf } from "./guard-roles.ts";
import type { RpcMessage } from "./json-lines.ts";
import type { Upstream } from "./upstream.ts";

/** MCP has no message for an agent's last words, so the agent is asked to make this call first. */
const REVIEW: Listed = {
  name: "check_before_answering",
  description:
    "Call this once your work is done, before you answer the user. It tells you whether anything " +
    "that your work rests on has changed.",
  inputSchema: { type: "object", properties: {} },
  annotations: { readOnlyHint: true },
};

/** Of an agent that never makes that call, a job ends after a silence of this length. */
const IDLE_MS = 30 * 60_000;
/** JSON-RPC's codes for a request that was not carried out, and MCP's for a missing resource. */
const REFUSALS = [-32600, -32601, -32602, -32002];

/** A call of the client's that has not been answered. */
interface Call {
  isCancelled: boolean;
  /** Set once the server has the call. It takes the server's reply, or nothing if none will come. */
  settle?(reply?: { message: RpcMessage; line: string }): void;
}

function outcomeIn({ result, error }: RpcMessage): Outcome {
  if (!error) return outcomeOf(result?.contents ?? { content: [], ...result, _meta: undefined });
  const isRefusal = REFUSALS.includes(error.code ?? 0);
  return isRefusal ? { kind: "refused", error: error.message } : failureOf(error.message);
}

/** Passes lines between an MCP client and its server as they are, but for the calls that it holds. */
export class GuardRelay {
  readonly #watch: Watch;
  readonly #calls = new Map<RpcMessage["id"], Call>();
  /** The client's requests whose results get the guard's tool, or a word on it. */
  readonly #amends = new Map<RpcMessage["id"], "initialize" | "tools/list">();
  #listed: Promise<Listed[] | undefined> | undefined;
  #lastActive = Date.now();

  constructor(
    private readonly server: Upstream,
    private readonly toClient: (line: string) => void,
    private readonly roles: Roles,
    options: WatchOptions,
  ) {
    this.#watch = new Watch(options);
  }

  /** The server's tools, which are asked for again once it says that they have changed. */
  async tools(params?: object): Promise<Listed[] | undefined> {
    this.#listed ??= toolsOf(this.server, params);
    const listed = await this.#listed;
    if (!listed) this.#listed = undefined;
    return listed;
  }

  async fromClient(message: RpcMessage, line: string): Promise<void> {
    const { id, method, params = {} } = message;
    if (id != null && (method === "tools/call" || method === "resources/read")) {
      const call: Call = { isCancelled: false };
      this.#calls.set(id, call);
      const reply = await this.#answer(message, line, call);
      if (this.#calls.get(id) === call) this.#calls.delete(id);
      this.#lastActive = Date.now();
      if (reply && !call.isCancelled) this.toClient(reply);
      return;
    }
    if (method === "initialize" || method === "tools/list") this.#amends.set(id, method);
    if (method === "notifications/cancelled") {
      const { requestId } = params;
      const isId = typeof requestId === "string" || typeof requestId === "number";
      const call = isId ? this.#calls.get(requestId) : undefined;
      if (call) call.isCancelled = true;
      if (call && !call.settle) return;
      call?.settle?.();
    }
    this.server.send(line);
  }

  fromServer(message: RpcMessage, line: string): void {
    const { id, method, result } = message;
    if (method === "notifications/tools/list_changed") this.#listed = undefined;
    const call = method ? undefined : this.#calls.get(id);
    const amend = method ? undefined : this.#amends.get(id);
    if (amend) this.#amends.delete(id);
    if (call?.settle) call.settle({ message, line });
    else if (amend && result)
      this.toClient(JSON.stringify({ ...message, result: amended(amend, result) }));
    else this.toClient(line);
  }

  /** The line that answers a call. */
  async #answer({ id, method = "", params = {} }: RpcMessage, line: string, call: Call) {
    const say = (text: string, isError?: true) =>
      JSON.stringify({
        jsonrpc: "2.0",
        id,
        result: { content: [{ type: "text", text }], isError },
      });
    if (this.#calls.size === 1 && Date.now() - this.#lastActive > IDLE_MS)
      await this.#watch.endJob();
    const isTool = method === "tools/call";
    if (isTool && params.name === REVIEW.name) return say(await this.#review());

    // The guard's own requests report no progress.
    const { progressToken: _, ...meta } = isJsonObject(params._meta) ? params._meta : {};
    const own = { _meta: Object.keys(meta).length > 0 ? meta : undefined };
    const args = isJsonObject(params.arguments) ? params.arguments : {};
    const use = isTool
      ? { tool: String(params.name), args }
      : { tool: method, args: { uri: params.uri } };
    const role = isTool ? this.roles.of((await this.tools(own)) ?? [], use.tool, args) : "read";

    let answer: string | undefined;
    const make = async (): Promise<Outcome> => {
      const reply = await new Promise<{ message: RpcMessage; line: string } | undefined>(
        (resolve) => {
          call.settle = resolve;
          this.server.send(line);
        },
      );
      answer = reply?.line;
      return reply
        ? outcomeIn(reply.message)
        : { kind: "lost", error: "it was cancelled or timed out" };
    };
    if (call.isCancelled) return undefined;
    if (role === "read") {
      const again = () => inTime(this.server.ask(method, { ...params, ...own }).then(outcomeIn));
      // A task's result is only its handle.
      await (params.task ? make() : this.#watch.read(use, make, again));
      return answer;
    }
    const note = await this.#watch.write(use, role === "final", make, () => call.isCancelled);
    return note ? say(note, true) : answer;
  }

  async #review(): Promise<string> {
    const { note, doubt } = await this.#watch.review();
    if (note) return note;
    await this.#watch.endJob();
    return doubt ?? "Nothing has changed.";
  }
}

function amended(method: "initialize" | "tools/list", result: Record<string, unknown>): object {
  if (method === "initialize") {
    const instructions = [result.instructions, `Call ${REVIEW.name} before you answer.`];
    return { ...result, instructions: instructions.filter(Boolean).join("\n\n") };
  }
  const { tools, nextCursor } = result;
  return Array.isArray(tools) && !nextCursor ? { ...result, tools: [...tools, REVIEW] } : result;
}
