// What `detour/curation` gives to users. Each name here is kept in every later release.
export {
  type CurateOptions,
  type CurationSummary,
  curate,
  type PoolRow,
  readPool,
  readTaxonomy,
  type Taxonomy,
} from "./index.ts";
