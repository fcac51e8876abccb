// What `detour/report` gives to users.
export { type Block, type Chart, type Page, renderPage, type Tiles } from "@detour/report";
