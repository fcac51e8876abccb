import { canonicalJson, isJsonObject, type JsonObject } from "@detour/core";
import type { Editor } from "./refine-episode.ts";
import { type Block, blocksOf, type PlayedBlock, replay, type Scene } from "./replay.ts";

const isRead = ({ event }: PlayedBlock) => event?.kind === "read" && event.ok;
const isWrite = ({ event }: PlayedBlock) => event?.kind === "write";
const isRefused = ({ event }: PlayedBlock) => event?.ok === false;
const tookEffect = (block: PlayedBlock) => isWrite(block) && !isRefused(block);
const isSame = (a: PlayedBlock, b: PlayedBlock) =>
  canonicalJson(a.call) === canonicalJson(b.call) && a.answer === b.answer;

/** Deletes refused calls that showed nothing new, and reads that repeat one since the last write. */
function diagnose(blocks: PlayedBlock[]): Block[] {
  return blocks.filter((block, at) => {
    if (block.showsChange) return true;
    const since = blocks.slice(blocks.slice(0, at).findLastIndex(tookEffect) + 1, at);
    return !isRefused(block) && !(isRead(block) && since.some((other) => isSame(other, block)));
  });
}

/**
 * The reads that the agent could make after some blocks with what it has seen: those that take
 * just what its last write took or gave, then its own earlier reads, the latest first.
 */
function possibleReads({ episode, domain }: Scene, before: PlayedBlock[]): Block[] {
  const write = before.findLast(isWrite);
  const { result } = JSON.parse(write?.answer ?? "{}");
  const known: JsonObject = { ...write?.call?.args, ...(isJsonObject(result) ? result : {}) };
  const lookUps = episode.tools.flatMap(({ function: { name, parameters } }) => {
    const keys = Array.isArray(parameters.required) ? parameters.required.map(String) : [];
    const fits = keys.length > 0 && keys.every((key) => key in known);
    if (!fits || domain.tools[name]?.kind !== "read") return [];
    return { call: { tool: name, args: Object.fromEntries(keys.map((key) => [key, known[key]])) } };
  });
  const repeats = before.filter(isRead).map(({ call }) => ({ call }));
  return [...lookUps, ...repeats.reverse()];
}

/** Inserts, at a place, the first possible read whose answer is news to the agent. */
async function withRead(scene: Scene, blocks: PlayedBlock[], at: number): Promise<Block[]> {
  const before = blocks.slice(0, at);
  for (const read of possibleReads(scene, before)) {
    const played = blocksOf(await replay(scene, [...before, read])).at(at);
    if (!played || !isRead(played) || before.some((other) => isSame(other, played))) continue;
    return [...before, read, ...blocks.slice(at)];
  }
  return blocks;
}

/** Puts a read before the first write that follows the sight of a change with no read between. */
function readAgain(blocks: PlayedBlock[], scene: Scene): Promise<Block[]> | Block[] {
  let isStale = false;
  for (const [at, block] of blocks.entries()) {
    if (isStale && isWrite(block)) return withRead(scene, blocks, at);
    isStale = !isRead(block) && (isStale || block.showsChange);
  }
  return blocks;
}

/** Puts a read before the last turn, if none follows the last write. */
function verify(blocks: PlayedBlock[], scene: Scene): Promise<Block[]> | Block[] {
  const write = blocks.findLastIndex(tookEffect);
  const isChecked = write < 0 || blocks.slice(write).some(isRead);
  return isChecked ? blocks : withRead(scene, blocks, Math.max(write + 1, blocks.length - 1));
}

/** The three passes by rules, with no model. */
export const ruleEditor: Editor = async (pass, blocks, scene) =>
  ({ diagnose, readAgain, verify })[pass](blocks, scene);
