import { spawnSync } from "node:child_process";
import { InputError } from "@detour/core";

const LOOPBACK = /^(localhost|127(\.\d{1,3}){3})$/;
const MIN_KEY_LENGTH = 16;

/** Finds now what would stop this machine's policy server, which starts only after the first SFT. */
export function checkServerSetup({ vllm }: { vllm: boolean }): void {
  const { DETOUR_SERVER_HOST: host, DETOUR_SERVER_KEY: key, DETOUR_VLLM: own } = process.env;
  const needsKey = key || (host && !LOOPBACK.test(host));
  if (needsKey && (key ?? "").trim().length < MIN_KEY_LENGTH) {
    throw new InputError(
      `The policy server on ${host || "127.0.0.1"} needs a password. Set DETOUR_SERVER_KEY to ` +
        `${MIN_KEY_LENGTH} characters or more, the same on every host.`,
    );
  }
  const program = own || "vllm";
  if (vllm && spawnSync("sh", ["-c", 'command -v "$0"', program]).status !== 0) {
    throw new InputError(
      `server.engine is vllm, and there is no program ${program}. Install vLLM in an ` +
        "environment of its own, and set DETOUR_VLLM to its bin/vllm.",
    );
  }
}
