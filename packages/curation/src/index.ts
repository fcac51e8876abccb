export { intentNames, readTaxonomy, type Taxonomy } from "./annotate/taxonomy.ts";
export { type CurateOptions, curate } from "./curate.ts";
export { readRows } from "./parts/part.ts";
export { acceptParts } from "./parts/remote-parts.ts";
export type { DropReason } from "./parts/row.ts";
export { type PoolRow, readPool } from "./pool.ts";
export { curationSettingsSchema, type Stage } from "./settings.ts";
export type { CurationSummary } from "./write-results.ts";
