import { hash, timingSafeEqual } from "node:crypto";
import type { IncomingHttpHeaders } from "node:http";
import { InputError } from "@detour/core";
import type { HttpOptions } from "../mcp/offer.ts";

const LOOPBACK = /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i;
const MIN_TOKEN_LENGTH = 16;

/** Refuses to serve where anybody could call. */
export function checkExposure({ host = "127.0.0.1", token }: HttpOptions): void {
  if (token === undefined && !LOOPBACK.test(host)) {
    throw new InputError(
      `${host} is not a loopback address, so it needs a token. Set DETOUR_TOKEN.`,
    );
  }
  if (token !== undefined && token.length < MIN_TOKEN_LENGTH) {
    throw new InputError(`The token must have ${MIN_TOKEN_LENGTH} characters or more.`);
  }
}

/** Compares credentials in a time that says nothing of them. */
export function isSame(sent: string, wanted: string): boolean {
  return timingSafeEqual(hash("sha256", sent, "buffer"), hash("sha256", wanted, "buffer"));
}

/** Why a request is turned away, if it is. */
export function denialOf(
  { host: named = "", origin, authorization = "" }: IncomingHttpHeaders,
  { host = "127.0.0.1", token }: HttpOptions,
): { status: number; reason: string } | undefined {
  // A web page can point its own name at 127.0.0.1, but its requests still carry that name.
  if (LOOPBACK.test(host) && !LOOPBACK.test(named.replace(/:\d+$/, ""))) {
    return { status: 403, reason: "The Host header must name a loopback address." };
  }
  if (origin !== undefined && origin.replace(/^https?:\/\//, "") !== named) {
    return { status: 403, reason: "Requests from another origin are not served." };
  }
  if (token === undefined) return undefined;
  const sent = /^Bearer (.+)$/i.exec(authorization)?.[1] ?? "";
  if (isSame(sent, token)) return undefined;
  return { status: 401, reason: "Send the server's token as Authorization: Bearer TOKEN." };
}
