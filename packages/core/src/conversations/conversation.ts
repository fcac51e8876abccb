import type { ChatTool } from "../attempt/messages.ts";
import { canonicalJson, type Json, type JsonObject } from "../json.ts";

/** A tool call of someone else's log, with its result where the log has one. */
export interface LoggedCall {
  id?: string;
  name: string;
  /** Text where they are not valid JSON, and missing where they were not recorded. */
  args?: Json;
  result?: string;
  failed?: boolean;
}

export interface LoggedMessage {
  /** `system`, `user` or `assistant`; `tool` for a result with no call; or else as it was written. */
  role: string;
  content: string;
  calls: LoggedCall[];
  /** The types of its parts that are not words, such as `image`. */
  media?: string[];
  reasoning?: string;
  /** The call that a `tool` message is the result of. */
  answers?: Partial<LoggedCall>;
}

/** One conversation, in the terms that all formats share. */
export interface LoggedConversation {
  messages: LoggedMessage[];
  tools: ChatTool[];
  /** All else that the log says of it, such as `task_id` and `reward`. */
  fields: JsonObject;
  /** Why its harness could not grade it. */
  error?: string;
  id?: string;
  time?: string;
  session?: string;
  /** How many of the user's turns are history, which another trace answered. */
  earlier?: number;
}

/** Counts something that was left out or is missing, so that the user can be told. */
export type Note = (what: string, count?: number) => void;

/** One step of a trace: a span, an observation or a run. */
export interface Span {
  format: "otel" | "openinference" | "langfuse" | "langsmith";
  trace: string;
  id: string;
  parent?: string;
  /** In milliseconds, or 0 if not known. */
  start: number;
  end: number;
  /** The start as it was written. */
  time?: string;
  session?: string;
  isModel?: boolean;
  input: LoggedMessage[];
  output: LoggedMessage[];
  tools: ChatTool[];
  /** What a tool's span did. */
  call?: LoggedCall;
  fields: JsonObject;
  /** A log record, which adds its messages to those of the span with its id. */
  isPiece?: boolean;
}

export const callsIn = (messages: LoggedMessage[]) => messages.flatMap(({ calls }) => calls);

export const wordsOf = (messages: LoggedMessage[], who: string) =>
  messages.flatMap(({ role, content }) => (role === who && content ? content : []));

export const signatureOf = ({ name, args }: LoggedCall) => `${name} ${canonicalJson(args ?? {})}`;
