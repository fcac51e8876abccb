// What `detour/curation` gives to users.
export {
  type CurateOptions,
  type CurationSummary,
  curate,
  type PoolRow,
  readPool,
  readTaxonomy,
  type Taxonomy,
} from "@detour/curation";
