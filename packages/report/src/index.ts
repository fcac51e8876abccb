export { embedEpisodes, ownTask } from "./embed-episodes.ts";
export { listingOf, storyOf } from "./episode/story-of.ts";
export { findEpisodes } from "./find-episodes.ts";
export { type Block, type Chart, figuresIn, type Page, type Tiles } from "./page.ts";
export { renderPage, renderViewer } from "./render-page.ts";
export { renderSections } from "./render-sections.ts";
export type { RunListing, Source } from "./view-data.ts";
