import type { ChatTool, Json, JsonObject } from "@detour/core";

/** What a server offers its clients. */
export interface Offer {
  instructions: string;
  tools: (ChatTool["function"] & { readOnly?: boolean })[];
  /** A refusal is for the model to read. A throw is a failure of ours. */
  call(tool: string, args: JsonObject): Promise<{ value: Json; refused: boolean }>;
}

export interface HttpOptions {
  /** The default is 127.0.0.1. Any but a loopback address needs a token. */
  host?: string;
  /** With 0, the system picks one. Unless there is a token, the address then holds a credential. */
  port: number;
  /** Clients send it as `Authorization: Bearer …`. */
  token?: string;
}

/** A running server. */
export interface Serving {
  /** Over HTTP. */
  url?: string;
  /** Settles when the server has stopped, as it does when a stdio client leaves. */
  closed: Promise<void>;
  close(): Promise<void>;
}
