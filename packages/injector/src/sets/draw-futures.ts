import {
  type Cause,
  type Conflict,
  canonicalJson,
  checkEvaluator,
  kindOfCall,
  type Level,
  type Random,
} from "@detour/core";
import { openWorld } from "../attempt/start-attempt.ts";
import { isFinalIn } from "../certify/is-final.ts";
import { demand } from "../certify/replay.ts";
import { step } from "../certify/step.ts";
import { type Blow, isChosen, type Moment } from "../derive/change.ts";
import { andBlow, type Blockade, type Blows, blockWays, blowsAlong, fareOf } from "./block-ways.ts";
import { firstSound, futureOf, type Member, type Opening, type Strike } from "./opening.ts";
import { checkOtherChoices } from "./other-choices.ts";

const LATE = { passing: true } as const;
const pause = (nth: number) => ({ pause: true, nth }) as const;
/** An agent with another plan may never take more steps than this before its last. */
const MAX_NTH = 3;
/** In minutes. The time that a longer step takes, such as a drive, cannot be had back either. */
const LONG_STEP = 20;
const CHANCE_OF_LATE = 0.15;
const CHANCE_OF_ANOTHER = 0.35;
const MAX_BLOCKADES = 4;
const MAX_TRIES = 40;

/** When changes can come to a plan. The `races` lie ahead of its first step that cannot be taken back. */
export async function momentsOf({ domain, start, nominal }: Opening) {
  const world = await openWorld(start, domain, { sightings: false });
  const finals: boolean[] = [];
  for (const call of nominal) {
    const isFinal = isFinalIn(start, domain, call, world.state);
    const { minutes } = await step(world, call);
    if (kindOfCall(domain.tools, call) === "write")
      finals.push(isFinal || (minutes > LONG_STEP && finals.length > 0));
  }
  await world.close();
  const ahead = finals.includes(true) ? finals.indexOf(true) : finals.length - 1;
  const races: Moment[] = Array.from({ length: Math.min(ahead, MAX_NTH) }, (_, at) =>
    pause(at + 1),
  );
  const waits = nominal.some(({ tool }) => tool === "wait") ? [{ after: "wait", nth: 1 }] : [];
  return { races, waits };
}

type Moments = Awaited<ReturnType<typeof momentsOf>>;

/** The moments in the order in which to try them. Few changes should come after the work. */
function inTurn({ races, waits }: Moments, random: Random): Moment[] {
  const during = [...(random.chance(0.7) ? waits : []), ...random.shuffle(races)];
  return random.chance(CHANCE_OF_LATE) ? [LATE, ...during] : [...during, LATE];
}

export interface Draw {
  opening: Opening;
  moments: Moments;
  random: Random;
  /** What the biting future should be, if it can. */
  liked: { conflict: Conflict; level?: Level };
}

async function fairFuture(draw: Draw, future: "harmless" | "biting" | "fatal", changes: Strike[]) {
  const { opening, random, liked } = draw;
  const member = await futureOf(opening, changes, { wanted: [future], liked: liked.conflict });
  demand(member.replans >= changes.length || future === "harmless", "a change breaks nothing");
  await checkOtherChoices(member, opening, random);
  return member;
}

const kindsIn = ({ kinds }: Opening, { brings }: Cause) =>
  kinds.filter(({ name }) => brings.includes(name));

/** A fatal future that no refusal gives away. Where the domain names causes, it has its near miss. */
export function fatalFuture(draw: Draw) {
  const { opening, moments, random, liked } = draw;
  const { domain, causes } = opening;
  const isLiked = (cause: Cause) =>
    Number(kindsIn(opening, cause).some((it) => it.conflict === liked.conflict));
  const ranked = random.shuffle(causes).sort((a, b) => isLiked(b) - isLiked(a));
  const tries = Array.from(
    { length: Math.max(MAX_BLOCKADES, ranked.length) },
    (_, at) => ranked[at % ranked.length],
  );
  return firstSound(domain, tries, async (cause) => {
    demand(cause, "nothing in its state can change");
    const moment = domain.futures?.stake
      ? random.pick(moments.races)
      : (inTurn(moments, random)[0] ?? LATE);
    const kinds = kindsIn(opening, cause).filter(({ helps }) => !helps);
    const blockade = await blockWays(opening, { kinds, moment, liked: liked.conflict }, random);
    const fatal = await fairFuture(draw, "fatal", [
      { moment, blows: blockade.fatal, cause: cause.says },
    ]);
    if (!domain.futures?.causes) return { fatal, likely: blockade.likely };
    const others = [
      ...new Map(blockade.likely.slice(1).map((plan) => [canonicalJson(plan), plan])).values(),
    ];
    const biting = await nearMissOf({ ...draw, opening: { ...opening, others } }, cause, blockade);
    demand(biting, "it has no near miss");
    return { fatal, biting, likely: blockade.likely };
  });
}

/** A pause that waits for the agent to choose what some blows hit, and then one that does not. */
function aimed(moment: Moment, blows: Blows, { start }: Opening): Moment[] {
  if (!("pause" in moment)) return [moment];
  const scope = checkEvaluator(start, { state: start.state, now: 0 });
  const awaited = blows.filter((blow) => !scope.holds(isChosen(blow)));
  const plain = pause(moment.nth);
  return awaited.length > 0 ? [{ ...plain, awaited }, plain] : [plain];
}

/** In a hard one the cause spreads to the first repair, once that is made or has begun. */
async function nearMissOf(draw: Draw, { says: cause }: Cause, { nearMiss }: Blockade) {
  const { opening, moments, random, liked } = draw;
  demand(nearMiss, "one blow ends every way");
  const [first, ...rest] = nearMiss;
  const order = inTurn(moments, random).flatMap((it) => aimed(it, nearMiss, opening));
  const atOnce = await firstSound(opening.domain, order, async (moment) => {
    const member = await fairFuture(draw, "biting", [{ moment, cause, blows: nearMiss }]);
    demand(member.level !== "hard" || rest.length > 0, "it is hard, yet its first repair works");
    return member;
  });
  if (!atOnce || (atOnce.level !== "hard" && liked.level !== "hard")) return atOnce;
  const moment = order.find((it) => it !== LATE) ?? LATE;
  const waves = [LATE, pause(1)].flatMap((next) =>
    rest.flatMap((blow, at) => {
      const early: Blows = [first, ...rest.slice(0, at)];
      const later: Blows = [blow, ...rest.slice(at + 1)];
      return aimed(moment, early, opening).flatMap((one) =>
        aimed(next, later, opening).map((two): Strike[] => [
          { moment: one, cause, blows: early },
          { moment: two, cause, blows: later },
        ]),
      );
    }),
  );
  const spreading = await firstSound(opening.domain, waves, async (changes) => {
    const member = await fairFuture(draw, "biting", changes);
    return member.level === "hard" ? member : undefined;
  });
  return spreading ?? atOnce;
}

/** Up to three blows of one cause, which every known way survives. */
export function harmlessFuture(draw: Draw, plans: Blockade["likely"]) {
  const { opening, moments, random } = draw;
  return firstSound(opening.domain, random.shuffle(opening.causes), async (cause) => {
    const [moment = LATE] = inTurn(moments, random);
    const kinds = kindsIn(opening, cause);
    const elsewhere = kinds.flatMap((kind) =>
      Object.keys(Object(opening.start.state[kind.of])).map(
        (id): Blow => ({ kind, aim: { id }, amount: kind.amounts && random.pick(kind.amounts) }),
      ),
    );
    const near = await blowsAlong(opening, opening.nominal, kinds, random);
    const wanted = random.int(1, 3);
    let blows: Blows | undefined;
    for (const blow of [...near, ...random.shuffle(elsewhere)].slice(0, MAX_TRIES)) {
      const more = andBlow(blows ?? [], blow);
      if (!more || !canBefall(opening, blow)) continue;
      const breaks = async (plan: (typeof plans)[number]) => {
        const { passes, warns } = await fareOf(opening, plan, more, moment);
        return !passes || warns;
      };
      if (!(await firstSound(opening.domain, plans, breaks))) blows = more;
      if (blows?.length === wanted) break;
    }
    demand(blows, "every change breaks some way");
    return fairFuture(draw, "harmless", [{ moment, blows, cause: cause.says }]);
  });
}

function canBefall({ start }: Opening, { kind, aim }: Blow): boolean {
  const scope = checkEvaluator(start, { state: start.state, now: 0 });
  return "id" in aim && scope.with({ item: aim.id }).holds(kind.when ?? "true");
}

/** A blow to whatever the agent chose, and at times another to its repair. No choice dodges it. */
export async function chosenFuture(
  draw: Draw,
  future: "harmless" | "biting",
  kinds = draw.opening.kinds,
) {
  const { opening, moments, random } = draw;
  const strikes = (moment: () => Moment) =>
    Array.from({ length: kinds.length > 0 ? MAX_TRIES : 0 }, (): Strike => {
      const kind = random.pick(kinds);
      const amount = kind.amounts && random.pick(kind.amounts);
      return {
        moment: moment(),
        blows: [{ kind, aim: { chosen: random.int(0, MAX_NTH - 1) }, amount }],
      };
    });
  const any = () => inTurn(moments, random)[0] ?? LATE;
  return firstSound(opening.domain, strikes(any), async (first): Promise<Member> => {
    const member = await fairFuture(draw, future, [first]);
    const further =
      future === "biting" && random.chance(CHANCE_OF_ANOTHER) ? strikes(() => LATE) : [];
    const longer = (second: Strike) => fairFuture(draw, future, [first, second]);
    return (await firstSound(opening.domain, further.slice(0, MAX_BLOCKADES), longer)) ?? member;
  });
}
