import { DetourError, InputError, parseInput } from "@detour/core";
import type { JsonService } from "@detour/host";
import type { z } from "zod";

/** A request that is understood, and cannot be met. */
export class Refusal extends DetourError {
  override name = "Refusal";
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** A route that parses its request, and tells the client of bad input or a `Refusal`. */
export function route<Body>(
  schema: z.ZodType<Body>,
  answer: (body: Body) => object | Promise<object>,
): JsonService["routes"][string] {
  return async (body, response) => {
    let reply: object;
    try {
      reply = await answer(parseInput(schema, body, "The request"));
    } catch (error) {
      if (!(error instanceof Refusal || error instanceof InputError)) throw error;
      response.statusCode = error instanceof Refusal ? error.status : 400;
      reply = { error: error.message };
    }
    response.setHeader("content-type", "application/json").end(JSON.stringify(reply));
  };
}
