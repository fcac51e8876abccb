import type { Conflict, Limit } from "@detour/core";

const words = (text: string) => text.trim().split(/\s+/);

export const NOUNS = words(`
  berth crane van locker studio kiln desk dock trailer oven boat stall cabin drone rig lathe ward
  lane bay silo pump tug hangar pitch court booth barge forge press scanner printer tractor coach
  wagon ferry courier guide tutor nurse welder driver cleaner server cluster freezer tank mixer hall`);

export const KEYS = words("id ref code key tag label");
export const LETTERS = [..."BCDFGHKLMPRTVW"];
export const TOWNS = words(`
  Lyon Oslo Rome Porto Riga Graz Cork Split Bern Malmo Ghent Turin Leeds Bonn Brno Vigo`);
/** None of them is good or bad by itself, so only the request says which will do. */
export const STATUSES = words(`
  amber green blue grey red white alpha bravo delta echo north south east west inner outer`);

export const ROLES = ["list", "read", "take", "drop", "confirm"] as const;
export type Role = (typeof ROLES)[number];

/** By what a tool does: the verbs of its name, and its descriptions. */
export const TOOL_WORDS: Record<Role, { verbs: string[]; says: string[] }> = {
  list: {
    verbs: words("list search find browse scan query"),
    says: ["List every {noun}.", "Show each {noun}."],
  },
  read: {
    verbs: words("get read inspect view describe fetch"),
    says: ["Read one {noun}.", "Inspect one {noun}."],
  },
  take: {
    verbs: words("hold book reserve claim assign take"),
    says: ["Hold one {noun}.", "Claim one {noun}."],
  },
  drop: {
    verbs: words("release cancel drop free return unassign"),
    says: ["Release one {noun}.", "Give back one {noun}."],
  },
  confirm: {
    verbs: words("confirm pay commit sign close seal"),
    says: ["Confirm the held {noun} for good.", "Pay for the held {noun} for good."],
  },
};

/** Names that say nothing, so that only a description tells the tools apart. */
export const BLANK_VERBS = words("do run call use post put send exec");

export interface Trait {
  names: string[];
  is: Limit["is"];
  /** Where the values are words, those that a world takes three of. */
  words?: string[];
  /** What a change does to it, to follow "it can". */
  can: string;
}

/** The field in which each conflict shows, as a value that breaks a limit. */
export const TRAITS: Record<Conflict, Trait> = {
  T1: { names: words("expiry validity lease grace closing"), is: "at least", can: "shorten" },
  T2: { names: words("position rank queue backlog turn"), is: "at most", can: "slip" },
  T3: { names: words("quota allowance credit ration budget"), is: "at least", can: "fall" },
  S1: { names: words("site depot town base branch"), is: "must be", words: TOWNS, can: "move to" },
  S2: { names: words("status gate access permit"), is: "must be", words: STATUSES, can: "turn" },
  S3: { names: words("distance detour mileage toll climb"), is: "at most", can: "grow" },
  ST1: { names: words("stock capacity supply seats load"), is: "at least", can: "drop" },
  ST2: { names: words("grid network feed uplink"), is: "must be", words: STATUSES, can: "turn" },
  ST3: { names: words("arrival handover delay finish eta"), is: "at most", can: "slip" },
};

/** The fields that a shape of job brings with it. */
export const SHAPE_FIELDS = {
  opens: words("start opening onset"),
  ends: words("end cutoff stop"),
  sort: words("trade sort class grade"),
  route: words("route leg path run"),
};

/** How a request says a limit. The last of each list is kept for tests of unseen wording. */
export const LIMIT_PHRASES: Record<Limit["is"], string[]> = {
  "at most": ["at most {}", "up to {}", "no more than {}", "not above {}"],
  "at least": ["at least {}", "no less than {}", "from {} up", "not below {}"],
  "must be": ["set to {}", "equal to {}", "being {}", "exactly {}"],
  "in total at least": ["in total at least {}", "adding up to {} or more", "summing to {} or more"],
  "must cover": ["covering {} and {}", "once {} and once {}", "both {} and {}"],
  "must lead": ["leading from {} to {}", "going from {} to {}", "joining {} to {}"],
};

export const OPENERS = ["I need", "Get me", "Please arrange", "Find me", "Could you secure"];
