import { type Call, canonicalJson, type Domain, type Level } from "@detour/core";

/** The most new writes that an easy and a medium recovery may have. */
const EASY_WRITES = 1;
const MEDIUM_WRITES = 3;

export function levelOf(writes: number): Level {
  return writes <= EASY_WRITES ? "easy" : writes <= MEDIUM_WRITES ? "medium" : "hard";
}

/** The most new writes with which a recovery would be of a lower level, or -1 if none would. */
export function writesBelowLevel(writes: number): number {
  return writes > MEDIUM_WRITES ? MEDIUM_WRITES : writes > EASY_WRITES ? EASY_WRITES : -1;
}

/** The writes that a plan still had to make. Making one of them again costs a recovery nothing. */
export type Planned = readonly string[];

function signatureOf({ tool, args }: Call, domain: Domain): string {
  const minted = domain.search?.mintedArgs ?? [];
  return (
    tool +
    canonicalJson(
      Object.entries(args)
        .filter(([name]) => !minted.includes(name))
        .sort(),
    )
  );
}

const isWrite = (call: Call, domain: Domain) => domain.tools[call.tool]?.kind === "write";

export function plannedWrites(calls: readonly Call[], domain: Domain): Planned {
  return calls.filter((call) => isWrite(call, domain)).map((call) => signatureOf(call, domain));
}

/** What one call adds to a recovery's count, and what is left of the plan after it. */
export function chargeWrite(call: Call, planned: Planned, domain: Domain) {
  if (!isWrite(call, domain)) return { cost: 0, planned };
  const index = planned.length > 0 ? planned.indexOf(signatureOf(call, domain)) : -1;
  return index < 0 ? { cost: 1, planned } : { cost: 0, planned: planned.toSpliced(index, 1) };
}

export function countNewWrites(calls: readonly Call[], planned: Planned, domain: Domain): number {
  let [writes, left] = [0, planned];
  for (const call of calls) {
    const charge = chargeWrite(call, left, domain);
    [writes, left] = [writes + charge.cost, charge.planned];
  }
  return writes;
}
