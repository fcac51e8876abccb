import { connect } from "./connect.ts";
import { keysOf, RUNS, type RunStatus, statusSchema } from "./protocol.ts";

/** The runs that are under way on a Redis, as their coordinators last described them. */
export async function listRuns(url: string): Promise<RunStatus[]> {
  const redis = await connect(url);
  try {
    const ids = (await redis.smembers(RUNS)).sort();
    const texts = await Promise.all(ids.map((id) => redis.get(keysOf(id).status)));
    return texts.flatMap((text) => (text === null ? [] : statusSchema.parse(JSON.parse(text))));
  } finally {
    redis.disconnect();
  }
}
