import type { Interval } from "@detour/evaluator";

/** A paragraph, or a table whose first row is its head. */
export type Block = string | string[][];

interface Axes {
  title: string;
  x: string;
  y: string;
}

interface Rate {
  name: string;
  /** From 0 to 1. */
  rate: number | null;
  interval: Interval | null;
}

export type Chart =
  | { kind: "rates"; title: string; rates: Rate[] }
  /** The same names in two series, bar beside bar. */
  | { kind: "pairs"; title: string; series: [string, Rate[]][] }
  /** A rate for some of the pairs of a row and a column, and the tasks that it is of. */
  | {
      kind: "heat";
      title: string;
      rows: string[];
      columns: string[];
      cells: { row: string; column: string; rate: number | null; tasks: number }[];
    }
  /** How many of the values fall in each range. */
  | { kind: "histogram"; title: string; x: string; values: number[] }
  | { kind: "counts"; title: string; counts: [string, number][] }
  /** For each name, its share from 0 to 1 in two series. */
  | { kind: "shares"; title: string; series: [string, string]; shares: [string, number, number][] }
  /** Points coloured by group, with each name amid its points and a note under the pointer. */
  | {
      kind: "map";
      title: string;
      points: { x: number; y: number; group: string; name: string; note: string }[];
    }
  /** One value for each step, from 1. */
  | ({ kind: "curve"; values: (number | null | undefined)[] } & Axes)
  /** A group's points in one place are drawn as one, larger, with their count. */
  | ({
      kind: "points";
      groups: string[];
      points: { x: number; y: number; group: string }[];
    } & Axes);

/** A row of headline figures. */
export interface Tiles {
  kind: "tiles";
  tiles: { label: string; value: string; note?: string }[];
}

/** Labelled facts. One with an `episode` is a link to that episode of the run. */
export interface Facts {
  kind: "facts";
  facts: { label: string; text: string; episode?: string }[];
}

export type Part = Block | Chart | Tiles | Facts;

/** What a report shows. All of its text is shown as text. */
export interface Page {
  title: string;
  sections: { heading?: string; subheading?: string; parts: Part[] }[];
}

const NUMERIC = /^[-+$]?\d|^-$/;

/** Which columns of a table hold figures, and so are set flush right. */
export function figuresIn([head = [], ...rows]: string[][]): boolean[] {
  return head.map((_, at) => at > 0 && rows.every((row) => !row[at] || NUMERIC.test(row[at])));
}
