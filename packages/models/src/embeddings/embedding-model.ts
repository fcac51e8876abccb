import { z } from "zod";
import { Endpoint } from "../endpoint/endpoint.ts";
import type { EndpointSettings } from "../endpoint/endpoint-settings.ts";
import { RequestFailure } from "../endpoint/request-failure.ts";

const replySchema = z.object({
  data: z.array(z.object({ index: z.number().optional(), embedding: z.array(z.number()).min(1) })),
});

/** An embedding model behind an OpenAI-compatible server. */
export interface EmbeddingModel {
  /** One vector for each text, in their order, from one request. */
  embed(texts: string[]): Promise<number[][]>;
  close(): Promise<void>;
}

/** Makes a client for `/embeddings`. Its key comes from the environment. */
export function createEmbeddingModel(
  { model, ...settings }: EndpointSettings & { model: string },
  options: { warn?(message: string): void } = {},
): EmbeddingModel {
  const endpoint = new Endpoint(settings, { ...options, defaultKeyEnv: "OPENAI_API_KEY" });
  return {
    close: () => endpoint.close(),
    embed: (input) =>
      endpoint.post({
        path: "/embeddings",
        body: { model, input, encoding_format: "float" },
        read(reply) {
          const data = replySchema.safeParse(reply).data?.data ?? [];
          const byIndex = new Map(data.map(({ index, embedding }, at) => [index ?? at, embedding]));
          return input.map((_, at) => {
            const vector = byIndex.get(at);
            if (vector) return vector;
            throw new RequestFailure("fatal", "did not send one embedding for each text");
          });
        },
      }),
  };
}
