// What `detour/report` gives to users. Each name here is kept in every later release.
export { type Block, type Chart, type Page, renderPage, type Tiles } from "./index.ts";
