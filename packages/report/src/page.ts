import type { Interval } from "@detour/arena";

/** A paragraph, or a table whose first row is its head. */
export type Block = string | string[][];

interface Axes {
  title: string;
  x: string;
  y: string;
}

export type Chart =
  /** Rates from 0 to 1. */
  | {
      kind: "rates";
      title: string;
      rates: { name: string; rate: number | null; interval: Interval | null }[];
    }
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
  /** Points in the same place are drawn as one, larger. */
  | ({ kind: "points"; points: [number, number][] } & Axes);

/** What a report shows. All of its text is shown as text. */
export interface Page {
  title: string;
  sections: { heading?: string; parts: (Block | Chart)[] }[];
}

const NUMERIC = /^[-+$]?\d|^-$/;

/** Which columns of a table hold figures, and so are set flush right. */
export function figuresIn([head = [], ...rows]: string[][]): boolean[] {
  return head.map((_, at) => at > 0 && rows.every((row) => !row[at] || NUMERIC.test(row[at])));
}
