import { randomUUID } from "node:crypto";
import { gradeTask } from "@detour/arena";
import {
  type AnyTask,
  type Attempt,
  type Domain,
  messageOf,
  settingOf,
  type Turn,
  type Variant,
} from "@detour/core";
import { domainOf, startAttempt } from "@detour/injector";
import { Refusal } from "./json-route.ts";

/** About half a million tokens. It bounds what one session can make the server hold. */
const MAX_EPISODE_LENGTH = 2_000_000;

export interface SessionLimits {
  maxSessions: number;
  idleSeconds: number;
}

interface Session {
  task: AnyTask;
  attempt: Attempt;
  expiry: NodeJS.Timeout;
  /** Of its messages, in characters. */
  length: number;
  isStepping: boolean;
}

/** Episodes under way, each known only to whoever holds its random id. */
export class Sessions {
  readonly #open = new Map<string, Session>();
  #starting = 0;

  constructor(
    private readonly domains: readonly Domain[],
    private readonly limits: SessionLimits,
  ) {}

  async reset(task: AnyTask, variant: Variant, turns?: number) {
    const { maxSessions, idleSeconds } = this.limits;
    if (this.#open.size + this.#starting >= maxSessions) {
      throw new Refusal(
        429,
        `All ${maxSessions} sessions are open. Finish or close one, or raise --max-sessions.`,
      );
    }
    const domain = domainOf(task, this.domains);
    this.#starting += 1;
    const attempt = await startAttempt(settingOf(task), domain, {
      variant,
      limits: { turns },
    }).finally(() => this.#starting--);
    const id = randomUUID();
    const expire = () => (this.#open.get(id)?.isStepping ? expiry.refresh() : this.close(id));
    const expiry: NodeJS.Timeout = setTimeout(expire, idleSeconds * 1000).unref();
    this.#open.set(id, { task, attempt, expiry, length: 0, isStepping: false });
    return { session: id, messages: attempt.messages, tools: attempt.tools };
  }

  /** Gives the messages that the turn added, itself first, and at the end the grade. */
  async step(id: string, turn: Turn) {
    const session = this.#open.get(id);
    if (!session) {
      const why = `It has ended, or was idle for ${this.limits.idleSeconds} s.`;
      throw new Refusal(404, `There is no such session. ${why} Start another with reset.`);
    }
    if (session.isStepping) throw new Refusal(409, "The session's last step is still running.");
    const { task, attempt } = session;
    const before = attempt.messages.length;
    session.isStepping = true;
    try {
      await attempt.act(turn);
      const messages = attempt.messages.slice(before);
      session.length += JSON.stringify([turn, messages.slice(1)]).length;
      if (session.length > MAX_EPISODE_LENGTH) attempt.stop("token_limit");
      if (!attempt.stopReason) return { messages, done: false };
      const graded = attempt.finish((record) => gradeTask(task, record));
      const { outcome, reward, checks, stopReason } = graded;
      return { messages, done: true, grade: { outcome, reward, stopReason, checks } };
    } catch (error) {
      // A tool that throws is no fault of the policy's, so there is no reward, not even 0.
      attempt.stop("error");
      attempt.environment.close?.();
      const grade = { outcome: "error", reward: null, stopReason: "error", checks: [] };
      return { messages: [], done: true, grade: { ...grade, error: messageOf(error) } };
    } finally {
      session.isStepping = false;
      if (attempt.stopReason) this.#forget(id);
      else if (this.#open.has(id)) session.expiry.refresh();
    }
  }

  /** Drops a session ungraded. One that is gone already is no mistake. */
  close(id: string): void {
    this.#open.get(id)?.attempt.environment.close?.();
    this.#forget(id);
  }

  closeAll(): void {
    for (const id of this.#open.keys()) this.close(id);
  }

  #forget(id: string): void {
    clearTimeout(this.#open.get(id)?.expiry);
    this.#open.delete(id);
  }
}
