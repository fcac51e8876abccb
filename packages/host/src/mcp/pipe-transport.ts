import type { Readable, Writable } from "node:stream";
import { ReadBuffer, serializeMessage, type Transport } from "@modelcontextprotocol/client";
import { MAX_REPLY_BYTES } from "../http/capped-fetch.ts";

export interface Pipes {
  stdin: Writable;
  stdout: Readable;
}

/** MCP on the pipes of a program that is running. The SDK's client can only start its own. */
export function pipeTransport({ stdin, stdout }: Pipes): Transport {
  const buffer = new ReadBuffer({ maxBufferSize: MAX_REPLY_BYTES });
  /** Whether there may be more to read. A line of JSON that is no message is a log, and is passed over. */
  function readOne(): boolean {
    try {
      const message = buffer.readMessage();
      if (message) transport.onmessage?.(message);
      return message !== null;
    } catch {
      return true;
    }
  }
  function onData(chunk: Buffer): void {
    try {
      buffer.append(chunk);
      while (readOne());
    } catch (error) {
      if (error instanceof Error) transport.onerror?.(error);
      void transport.close();
    }
  }
  const transport: Transport = {
    start: async () => void stdout.on("data", onData).resume(),
    send: async (message) => void stdin.write(serializeMessage(message)),
    async close() {
      stdout.off("data", onData);
      transport.onclose?.();
    },
  };
  return transport;
}
