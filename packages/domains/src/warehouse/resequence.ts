import type { Call } from "@detour/core";
import { call } from "../kit/records.ts";

/** A wave that may start at `ready` and must finish by `due`. */
export interface Entry {
  id: string;
  minutes: number;
  ready: number;
  due: number;
}

function keepsTime(queue: Entry[], start: number): boolean {
  let time = start;
  return queue.every(({ minutes, ready, due }) => {
    const starts = time;
    time += minutes;
    return starts >= ready && time <= due;
  });
}

/** For the planner: the fewest moves after which every wave of a queue is in time, if any do it. */
export function resequence(queue: Entry[], start: number): Call[] | undefined {
  const nameOf = (order: Entry[]) => order.map(({ id }) => id).join();
  // A map's iterator meets the entries added on the way, which makes this breadth first.
  const reached = new Map<string, { order: Entry[]; moves: Call[] }>();
  reached.set(nameOf(queue), { order: queue, moves: [] });
  for (const { order, moves } of reached.values()) {
    if (keepsTime(order, start)) return moves;
    for (const [from, entry] of order.entries()) {
      for (const to of order.keys()) {
        const next = order.toSpliced(from, 1).toSpliced(to, 0, entry);
        const move = call("move_wave", { waveId: entry.id, position: to + 1 });
        if (!reached.has(nameOf(next)))
          reached.set(nameOf(next), { order: next, moves: [...moves, move] });
      }
    }
  }
  return undefined;
}
