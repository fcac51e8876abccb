import { FatalError } from "@detour/core";
import type { ModelSettings } from "./model-settings.ts";

const REFUSED = /unsupported|not supported|does not support|unknown|unrecognized|not permitted/i;

export interface ChatBody {
  max_tokens?: number;
  seed?: number;
  [field: string]: unknown;
}

/** What one server has shown that it cannot take. It learns from each refusal once. */
export class Dialect {
  #newCapField: boolean;
  #takesSeed = true;

  constructor(
    settings: ModelSettings,
    private readonly warn: (message: string) => void,
  ) {
    this.#newCapField = settings.maxTokensField === "max_completion_tokens";
  }

  adapt(body: ChatBody): ChatBody {
    const { max_tokens: cap, seed, ...rest } = body;
    const capField = this.#newCapField ? "max_completion_tokens" : "max_tokens";
    return { ...rest, [capField]: cap, seed: this.#takesSeed ? seed : undefined };
  }

  /** Whether the refusal of `sent` is one that `adapt` will avoid from now on. */
  learn(sent: ChatBody, refusal: string): boolean {
    if (!REFUSED.test(refusal)) return false;
    if (sent.max_tokens !== undefined && /\bmax_tokens\b/.test(refusal)) {
      this.#newCapField = true;
      return true;
    }
    if (sent.seed !== undefined && /\bseed\b/.test(refusal)) {
      this.#takesSeed = false;
      this.warn("The server takes no seed, so the same request may get another reply.");
      return true;
    }
    if (/\btemperature\b/.test(refusal)) {
      // Dropping it would change what is measured, so that is left to the user.
      throw new FatalError(`${refusal} Pass the --temperature that this model takes, usually 1.`);
    }
    return false;
  }
}
