import { InputError, readText } from "@detour/core";

/** In characters: more than any model's context leaves room for. */
const MAX_PROMPT_LENGTH = 1_000_000;

/** A prompt file's text, the same however it was saved. */
export async function readSystemPrompt(path: string): Promise<string> {
  const text = (await readText(path, MAX_PROMPT_LENGTH)).trim();
  if (text === "")
    throw new InputError(`${path}: is empty. Write a prompt, or leave out --system.`);
  return text;
}
