export { type Block, type Chart, figuresIn, type Page } from "./page.ts";
export { renderPage } from "./render-page.ts";
