import { isJsonObject, type Json } from "@detour/core";

/** How a value is written, as in https://spec.openapis.org/oas/v3.1.1#style-examples. */
export interface Style {
  style?: string;
  explode?: boolean;
}

type Escape = (text: string) => string;

const DELIMITERS: Record<string, string> = {
  spaceDelimited: " ",
  pipeDelimited: "|",
  tabDelimited: "\t",
};

export const textOf = (value: Json | undefined): string =>
  typeof value === "object" ? JSON.stringify(value) : String(value);

const fieldsOf = (value: object) =>
  Object.entries(value).filter((field): field is [string, Json] => field[1] != null);

/** A list's items, or an object's keys and values in turn, or the value alone. */
function piecesOf(value: Json, escaped: Escape): string[] {
  return (isJsonObject(value) ? fieldsOf(value).flat() : [value].flat()).map(textOf).map(escaped);
}

const delimiterOf = (style: string, escaped: Escape) =>
  Object.hasOwn(DELIMITERS, style) ? escaped(DELIMITERS[style] ?? "") : ",";

/** A value as names and values, for a query, a form or cookies. */
export function pairsOf(
  name: string,
  value: Json,
  { style = "form", explode = style === "form" }: Style,
  escaped: Escape,
): [string, string][] {
  if (style === "deepObject" && typeof value === "object" && value !== null) {
    // The standard stops at one level. Below it, brackets are what servers read.
    return fieldsOf(value).flatMap(([key, part]) =>
      pairsOf(`${name}[${key}]`, part, { style }, escaped),
    );
  }
  if (explode && isJsonObject(value))
    return fieldsOf(value).flatMap(([key, part]) =>
      [part].flat().map((item): [string, string] => [escaped(key), escaped(textOf(item))]),
    );
  const pieces = piecesOf(value, escaped);
  const values =
    explode || pieces.length === 0 ? pieces : [pieces.join(delimiterOf(style, escaped))];
  return values.map((piece) => [escaped(name), piece]);
}

/** A value as one text, for a path or a header. */
export function segmentOf(
  name: string,
  value: Json,
  { style = "simple", explode = false }: Style,
  escaped: Escape,
): string {
  const pairs = () => pairsOf(name, value, { explode }, escaped);
  if (style === "matrix")
    return pairs()
      .map(([key, part]) => (part === "" ? `;${key}` : `;${key}=${part}`))
      .join("");
  const pieces =
    explode && isJsonObject(value)
      ? pairs().map((pair) => pair.join("="))
      : piecesOf(value, escaped);
  if (style === "label") return `.${pieces.join(explode ? "." : ",")}`;
  return pieces.join(delimiterOf(style, escaped));
}
