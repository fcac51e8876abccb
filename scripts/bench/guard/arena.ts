// What the guard adds on the whole of arena-3.
// Usage: tsx scripts/bench/guard/arena.ts
import { evaluate } from "detour";
import { playGuarded } from "./play-guarded.ts";

for (const agent of ["trusting", "replanner"]) {
  const bare = await evaluate({ suite: "arena-3", agent, runs: 1 });
  console.log(agent, { bare: bare.sets?.passed, ...(await playGuarded(agent, "arena-3")) });
}
