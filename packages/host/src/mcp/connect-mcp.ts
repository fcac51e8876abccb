import type { Connection } from "./connection.ts";

/** A client of one MCP server. The SDK is loaded here, so that other programs do not wait for it. */
export async function connectMcp(
  ...details: ConstructorParameters<typeof Connection>
): Promise<Connection> {
  return new (await import("./connection.ts")).Connection(...details);
}
