import { type CurateOptions, type CurationSummary, curate } from "@detour/curation";
import { remoteQueue } from "@detour/queue";
import { writeCurationReport } from "@detour/report";

/** Enough for 32 workers of four threads. */
const PARTS_AT_ONCE = 128;
/** One job may de-duplicate all the queries of an intent. */
const LONGEST_JOB_MS = 24 * 3_600_000;

export type CurateQueriesOptions = Omit<CurateOptions, "openQueue"> & {
  /** The workers of this Redis make the parts. They must see `out` at the same path. */
  redis?: string;
};

/** `curate`, here or on workers, and then its `report.html`. */
export async function curateQueries({
  redis,
  ...options
}: CurateQueriesOptions): Promise<CurationSummary> {
  const queueOn = (url: string) => (setup: unknown) =>
    remoteQueue("curation", {
      url,
      setup,
      capacity: PARTS_AT_ONCE,
      timeoutMs: LONGEST_JOB_MS,
      progress: options.progress,
      parse: () => null,
    });
  const summary = await curate({
    ...options,
    openQueue: redis === undefined ? undefined : queueOn(redis),
  });
  await writeCurationReport(options.out, summary);
  return summary;
}
