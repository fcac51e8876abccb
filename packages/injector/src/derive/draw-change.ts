import {
  type Call,
  type ChangeKind,
  type Domain,
  isJsonObject,
  type JsonObject,
  type Random,
} from "@detour/core";
import { type Aim, type Blow, type Change, type Moment, momentsOf } from "./change.ts";

/** A change that comes when all seems settled is the one that only looking can find. */
const CHANCE_OF_PASSING = 0.55;
/** An agent with another plan may never make a call more often than this. */
const MAX_NTH = 3;
const MAX_CHOSEN = 3;
const MAX_OTHERS = 3;

/** What changes are drawn from. */
export interface Stock {
  domain: Domain;
  kinds: readonly ChangeKind[];
  state: JsonObject;
  /** The calls at one of which the change comes. */
  calls: readonly Call[];
}

/** A random change that is likely to make the given future. Only certifying it tells. */
export function drawChange(
  future: "harmless" | "biting" | "fatal",
  stock: Stock,
  random: Random,
): Change & { blows: [Blow, ...Blow[]] } {
  const moment = drawMoment(stock, random);
  const [helps, hinders] = [true, false].map((helps) =>
    stock.kinds.filter((kind) => Boolean(kind.helps) === helps),
  );
  const blow = (kinds: readonly ChangeKind[] = [], aimAt: (ids: string[]) => Aim): Blow => {
    const kind = random.pick(kinds.length > 0 ? kinds : stock.kinds);
    const records = stock.state[kind.of];
    const aim = aimAt(isJsonObject(records) ? Object.keys(records).sort() : []);
    return { kind, aim, amount: kind.amounts && random.pick(kind.amounts) };
  };
  const some = (ids: string[]) => random.sample(ids, random.int(1, MAX_OTHERS)).sort();
  const one = () => random.int(0, MAX_CHOSEN - 1);
  const everything = (): Aim => ({ chosen: "all", others: "all" });
  const own = (ids: string[]): Aim =>
    random.pick<Aim>([{ chosen: one() }, { chosen: "all" }, { chosen: one(), others: some(ids) }]);

  if (future === "fatal") return { moment, blows: [blow(hinders, everything)] };
  if (future === "harmless") {
    const aimAt = (ids: string[]) =>
      random.chance(0.7) ? { chosen: one() } : { others: some(ids) };
    return { moment, blows: [blow(stock.kinds, aimAt)] };
  }
  const shape = random.float();
  if (shape < 0.55) return { moment, blows: [blow(hinders, own)] };
  if (shape < 0.8 || !helps?.length)
    return { moment, blows: [blow(hinders, own), blow(hinders, own)] };
  return { moment, blows: [blow(hinders, own), blow(helps, (ids) => ({ others: some(ids) }))] };
}

function drawMoment({ calls, domain }: Stock, random: Random): Moment {
  const moments = momentsOf(calls, domain).flatMap(({ moment }) =>
    "nth" in moment && moment.nth <= MAX_NTH ? moment : [],
  );
  const passing = moments.length === 0 || random.chance(CHANCE_OF_PASSING);
  return passing ? { passing: true } : random.pick(moments);
}
