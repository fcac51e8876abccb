import { render } from "preact";
import type { Embedded } from "../view-data.ts";
import { App, type AppProps } from "./app.tsx";
import { rememberPlaces } from "./places.ts";
import { embeddedSource, server } from "./sources.ts";

/** `report.html` comes with its overview drawn, so that it can be read with scripts off. */
function propsOf(main: HTMLElement): AppProps {
  const data = document.querySelector("#embedded")?.textContent;
  if (!data) return { source: server, only: main.dataset.only };
  const embedded: Embedded = JSON.parse(data);
  main.querySelector("h1")?.remove();
  const view = { title: document.title, html: main.innerHTML, tabs: embedded.tabs };
  return { source: embeddedSource(embedded, view), only: ".", note: embedded.note };
}

const main = document.querySelector("main");
if (main) {
  const props = propsOf(main);
  main.replaceChildren();
  rememberPlaces();
  render(<App {...props} />, main);
}
