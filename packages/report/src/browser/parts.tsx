// The small pieces that several views use.
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { CallText, Found } from "../view-data.ts";
import { adjust, linkTo, type Route } from "./route.ts";

const PREVIEW_LENGTH = 160;

/** The heading of a view. It takes the focus, so that the keyboard starts from the top. */
export function Title({ text }: { text: string }) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    document.title = text;
    heading.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [text]);
  return (
    <h1 ref={heading} tabIndex={-1}>
      {text}
    </h1>
  );
}

export function Outcome({ outcome = "" }: { outcome?: string }) {
  return <span class={`badge ${outcome}`}>{outcome}</span>;
}

export function Table({
  head,
  children,
  wide = false,
}: {
  head: string[];
  children: ComponentChildren;
  wide?: boolean;
}) {
  // On a phone the head is hidden, and each cell shows its own heading.
  const headings = head.map((title, at) => [`--heading-${at + 1}`, JSON.stringify(title)]);
  return (
    <div class="table">
      <table class={wide ? "wide" : ""} style={Object.fromEntries(headings)}>
        <thead>
          <tr>
            {head.map((title) => (
              <th key={title} scope="col">
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}

export function CallLine({ tool, args }: CallText) {
  return (
    <code>
      <b>{tool}</b> {args === "{}" ? "" : args}
    </code>
  );
}

function indented(text: string): string {
  try {
    return JSON.stringify(JSON.parse(text), null, 2);
  } catch {
    return text;
  }
}

/** Long text behind one line, which is its own beginning unless a `label` is given. */
export function Folded({
  text,
  label,
  most = PREVIEW_LENGTH,
}: {
  text: string;
  label?: string;
  most?: number;
}) {
  const [isOpen, setOpen] = useState(false);
  if (!label && text.length <= most) return <code class="faint">{text}</code>;
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{label ?? <code>{text.slice(0, PREVIEW_LENGTH)}</code>}</summary>
      {isOpen && <pre>{indented(text)}</pre>}
    </details>
  );
}

/** The server's own markup, in which it has escaped all text. Its links get their addresses here. */
export function Overview({ html, run }: { html: string; run?: string }) {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    for (const link of holder.current?.querySelectorAll("a") ?? []) {
      link.href = linkTo({ run, tab: "overview", episode: link.dataset.episode });
    }
  }, [html, run]);
  return <div ref={holder} dangerouslySetInnerHTML={{ __html: html }} />;
}

export function Search({ route, hint }: { route: Route; hint: string }) {
  return (
    <label class="search">
      Search
      <input
        type="search"
        placeholder={hint}
        value={route.search ?? ""}
        onInput={({ currentTarget }) =>
          adjust({ ...route, search: currentTarget.value, page: undefined })
        }
      />
    </label>
  );
}

interface PagesProps {
  route: Route;
  found: Found<unknown>;
  nouns: [one: string, many: string];
}

/** How many items a list has, and the way to its other pages. */
export function Pages({ route, found: { total, page, pages }, nouns }: PagesProps) {
  const turnTo = (to: number, text: string) =>
    to >= 1 && to <= pages && <a href={linkTo({ ...route, page: String(to) })}>{text}</a>;
  return (
    <nav class="pages" aria-label="Pages">
      <output>
        {total.toLocaleString("en")} {nouns[total === 1 ? 0 : 1]}
        {pages > 1 && `, page ${page} of ${pages}`}
      </output>
      {turnTo(page - 1, "Previous")}
      {turnTo(page + 1, "Next")}
    </nav>
  );
}
