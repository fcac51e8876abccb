import { appendFileSync, existsSync, mkdirSync, readFileSync, truncateSync } from "node:fs";
import { dirname } from "node:path";
import {
  appendLine,
  canonicalJson,
  DetourError,
  explainFileError,
  formatVersion,
  InputError,
  jsonSchema,
  readJsonl,
  refuse,
  runChecked,
  type ToolResult,
  withoutSecrets,
} from "@detour/core";
import { z } from "zod";
import type { Settings } from "../settings.ts";

const rowSchema = z.object({
  format: formatVersion(1),
  request: jsonSchema,
  result: z.union([
    z.object({ ok: z.literal(true), value: jsonSchema }),
    z.object({ ok: z.literal(false), error: z.string() }),
  ]),
});

/**
 * Gives a request's result, from the file or from `fetch`. Where the same request may give another
 * result later, as after a write, `changes` keeps each result in its turn.
 */
export type Recording = (
  request: object,
  fetch: () => unknown,
  options?: { changes: boolean },
) => Promise<unknown>;

export const noRecording: Recording = async (_request, fetch) => fetch();

function valueOrRefusal(result: ToolResult) {
  return result.ok ? result.value : refuse(result.error);
}

const ROW_START = '{"format":1,"request"';

/** Makes the file end on a whole line. A crash may have left half of one. */
function prepareToAppend(file: string): void {
  mkdirSync(dirname(file), { recursive: true });
  appendFileSync(file, "");
  const bytes = readFileSync(file);
  const whole = bytes.lastIndexOf("\n") + 1;
  if (whole === bytes.length) return;
  if (ROW_START.startsWith(bytes.toString("utf8", whole, whole + ROW_START.length)))
    truncateSync(file, whole);
  else throw new InputError(`${file}: is not a recording of tool calls. Name another file.`);
}

/** A JSONL file of what outside services and mounted servers have answered. */
export async function openRecording({ file, mode }: NonNullable<Settings["recording"]>) {
  const results = new Map<string, ToolResult[]>();
  const remember = (key: string, result: ToolResult) =>
    results.set(key, [...(results.get(key) ?? []), result]);
  if (mode === "replay" || existsSync(file)) {
    for await (const row of readJsonl(file, rowSchema, { skipTorn: mode === "record" })) {
      remember(withoutSecrets(canonicalJson(row.request)), row.result);
    }
  }
  try {
    if (mode === "record") prepareToAppend(file);
  } catch (error) {
    throw explainFileError(error, file);
  }
  const turns = new Map<string, number>();

  const recording: Recording = async (request, fetch, options) => {
    const key = withoutSecrets(canonicalJson(request));
    const turn = options?.changes ? (turns.get(key) ?? 0) : 0;
    turns.set(key, turn + 1);
    // A write that is answered from the file is not made, so only a replay may do that.
    const known = mode === "record" && options?.changes ? undefined : results.get(key)?.[turn];
    if (known) return valueOrRefusal(known);
    if (mode === "replay") {
      throw new DetourError(`${file} has no answer to ${key}. Record again, with mode: record.`);
    }
    const result = await runChecked(z.unknown(), {}, fetch);
    remember(key, result);
    appendLine(file, JSON.stringify({ format: 1, request, result }));
    return valueOrRefusal(result);
  };
  return recording;
}
