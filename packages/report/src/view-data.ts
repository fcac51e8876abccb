// What the viewer's script is given. It imports nothing, so that the browser's build stays small.

/** The fields by which episodes can be filtered. */
export const FACETS = [
  "outcome",
  "failure",
  "future",
  "level",
  "conflict",
  "domain",
  "variant",
] as const;
export type Facet = (typeof FACETS)[number];

/** As in core, from the mildest to the worst. */
export const FUTURES = ["calm", "harmless", "biting", "fatal"];

/** One line of the episode list. */
export interface ListedEpisode extends Partial<Record<Facet, string>> {
  id: string;
  query: string;
  trial: number;
  set?: string;
  setSize?: number;
  conflictName?: string;
  /** The diagnosis, or the error. */
  reason?: string;
  calls: number;
}

export type Query = Partial<Record<Facet | "set" | "search" | "page", string>>;

/** One page of a list. */
export interface Found<Item> {
  total: number;
  /** From 1. */
  page: number;
  pages: number;
  items: Item[];
}

export interface FoundEpisodes extends Found<ListedEpisode> {
  /** The values that each facet has in the whole run. */
  facets: Partial<Record<Facet, string[]>>;
  /** By its code, the name of each conflict among them. */
  conflictNames: Record<string, string>;
}

export interface FutureTally {
  future: string;
  passed: number;
  failed: number;
  errored: number;
  /** A failed episode, if it has any. */
  example: ListedEpisode;
}

export interface SetTally {
  id: string;
  query: string;
  futures: FutureTally[];
  /** The runs in which every future has a grade, and those of them in which all passed. */
  graded: number;
  passed: number;
}

/** A query of a curated pool. */
export interface PoolLine {
  id: string;
  text: string;
  intent?: string | null;
  difficulty?: number | null;
  /** The raw rows that it stands for. */
  count?: number;
}

/** Where something stands on the simulated clock. An imported episode has no clock. */
export interface Moment {
  turn?: number;
  minute?: number;
  time?: string;
}

export interface CallText {
  tool: string;
  args: string;
}

/** What a call or a change had to do with the outcome. */
export interface Remark {
  kind: "stale" | "blind" | "lost" | "breach";
  text: string;
}

/** What a trigger did, in plain words. */
export interface Happening {
  title: string;
  /** The calls that someone else made. */
  calls?: CallText[];
  says: string[];
}

export type Entry = Moment & { remarks?: Remark[] } & (
    | { kind: "system" | "user" | "assistant"; text: string; reasoning?: string }
    | ({ kind: "call"; writes: boolean; refused: boolean; result: string } & CallText)
    | ({ kind: "fired" | "seen" | "undone"; notice?: string } & Happening)
  );

export interface ShownCheck {
  kind: string;
  name: string;
  verdict: "passed" | "failed" | "unchecked";
  /** A rubric's sentence, or the function that decided. */
  says?: string;
  /** For a failed one: its CEL, and the parts of that which decided, each with its value. */
  condition?: string;
  met?: [string, string][];
}

interface Marks {
  /** The agent's writes or its answer name it. */
  used: boolean;
  /** A trigger changed it. */
  changed: boolean;
}

export interface Sketch {
  /** Places with no coordinates are laid out by their links. */
  places: ({ id: string; name: string; lat?: number; lon?: number } & Marks)[];
  links: ({ from: string; to: string; ids: string[] } & Marks)[];
  /** An itinerary, in order. A stop that no result has located is not among the places. */
  stops?: { place: string; name: string; day: string; hours: string }[];
}

/** One episode, ready to be shown. */
export interface Story {
  id: string;
  outcome: string;
  set?: string;
  /** Short labelled facts, such as its level and reward. */
  facts: [string, string][];
  error?: string;
  diagnosis?: { mode: string; turn: number; reason: string };
  entries: Entry[];
  /** What the task's changes are, in its own words. */
  change?: string;
  checks: ShownCheck[];
  /** For a failure: the calls that would have passed after the first change, or why none are shown. */
  recovery?: CallText[];
  noRecovery?: string;
  /** Whether the recovery must be followed by `report_done`. */
  needsReport?: boolean;
  /** Where the report was at fault: one that would have been true. */
  rightReport?: CallText;
  /** The state at the start as JSON text, and all that differs at the end, with who changed it. */
  state?: {
    start: string;
    edits: { path: string; was: string; is: string; by: string[] }[];
  };
  sketch?: Sketch;
}

export interface RunListing {
  /** Its folder, from the one that is being viewed. */
  run: string;
  kind: string;
  about: string;
  score: string;
  isComparable?: boolean;
}

/** The lists that a run has beside its overview. */
export type Tab = "episodes" | "sets" | "pool";

export interface RunView {
  title: string;
  /** The overview, with all text escaped. */
  html: string;
  tabs: Tab[];
  /** Set while there is more to come: why. */
  pending?: string;
}

export interface ComparisonView extends Omit<RunView, "tabs"> {
  /** The tasks whose pass rate differs, each with the episode of either run that shows it. */
  flips: (Record<"taskId" | "base" | "head" | "baseEpisode" | "episode", string> & {
    reason?: string;
  })[];
}

/** The viewer's questions, and their answers. `detour view` serves each as a POST to its name. */
export interface Source {
  runs(ask: object): Promise<RunListing[]>;
  run(ask: { run: string }): Promise<RunView>;
  episodes(ask: { run: string } & Query): Promise<FoundEpisodes>;
  sets(ask: { run: string } & Query): Promise<Found<SetTally>>;
  pool(ask: { run: string } & Query): Promise<Found<PoolLine>>;
  episode(ask: { run: string; episode: string }): Promise<Story>;
  compare(ask: { run: string; against: string }): Promise<ComparisonView>;
}

/** What `report.html` holds beside its overview. */
export interface Embedded {
  tabs: Tab[];
  /** Packed `ListedEpisode[]`, or a curation's `PoolLine[]`. */
  list: string;
  /** Packed `Story[]`, one for each set or lone task, with the ids of the episodes in it. */
  packs: { ids: string[]; data: string }[];
  /** Says what was left out to keep the file small, if anything was. */
  note?: string;
}
