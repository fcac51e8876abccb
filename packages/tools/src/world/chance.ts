// The world is made on demand, so each of its facts is a pure function of a key. A seeded stream
// from core would cost a SHA-256 for every place and flight.

/** A 32-bit key that depends on another and on a whole number (the MurmurHash3 finaliser). */
export function mix(key: number, part: number): number {
  let bits = Math.imul(key ^ (key >>> 15), 0x9e3779b1) + Math.imul(part + 1, 0x27d4eb2f);
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}

/** A key for a text (FNV-1a). */
export function keyOf(text: string): number {
  let key = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) key = Math.imul(key ^ text.charCodeAt(at), 0x01000193);
  return key >>> 0;
}

/** The key's draw number `part`, from 0 up to 1. */
export function draw(key: number, part: number): number {
  return mix(key, part) / 2 ** 32;
}

/** The item at an index that may run past the end. */
export function cycle<T>(items: readonly T[], index: number): T {
  const item = items[index % items.length];
  if (item === undefined) throw new RangeError("Cannot pick from an empty list.");
  return item;
}
