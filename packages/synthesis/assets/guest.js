// Runs inside QuickJS, before any tool code. It leaves that code no place to keep anything between
// calls, so that a call's result depends on its request alone. Its value connects the two.
(() => {
  const KEPT = `globalThis undefined NaN Infinity Object Array String Number Boolean BigInt Symbol
    Math JSON Map Set RegExp Error TypeError RangeError SyntaxError parseInt parseFloat isNaN
    isFinite encodeURIComponent decodeURIComponent`.split(/\s+/);
  // None of these leads anywhere in QuickJS. They are named only to give a plain reason.
  const OF_THE_HOST = `process require global Buffer Deno Bun std os fetch XMLHttpRequest WebSocket
    Date performance crypto setTimeout setInterval`.split(/\s+/);

  class Stop {
    constructor(reply) {
      this.reply = reply;
    }
  }

  function refuse(message) {
    throw new Stop({ refusal: String(message) });
  }

  function find(records, id, noun = "record") {
    if (Object.hasOwn(records, id)) return records[id];
    return refuse(`There is no ${noun} ${JSON.stringify(id)}.`);
  }

  // Mulberry32.
  let seed = 0;
  Math.random = () => {
    seed = (seed + 0x6d2b79f5) | 0;
    let mixed = Math.imul(seed ^ (seed >>> 15), seed | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };

  const { ownKeys } = Reflect;
  const frozen = new Set();
  function freeze(value) {
    if (Object(value) !== value || frozen.has(value)) return;
    frozen.add(Object.freeze(value));
    freeze(Object.getPrototypeOf(value));
    for (const key of ownKeys(value)) {
      const { value: field, get, set } = Object.getOwnPropertyDescriptor(value, key);
      for (const part of [field, get, set]) freeze(part);
    }
  }

  const { Iterator: Iterators, Promise: Promises } = globalThis;
  const errors = [InternalError, ReferenceError, URIError, AggregateError];
  for (const name of Object.getOwnPropertyNames(globalThis)) {
    if (!KEPT.includes(name)) delete globalThis[name];
  }
  for (const name of OF_THE_HOST) {
    const get = () => {
      throw new Stop({ fault: "host", detail: `it uses ${name}, which the sandbox does not have` });
    };
    Object.defineProperty(globalThis, name, { get });
  }
  globalThis.structuredClone = (value) => JSON.parse(JSON.stringify(value));
  // Built-in objects that no global names, but that code can reach.
  const hidden = [
    ...[[], "", new Map(), new Set()].map((items) => items[Symbol.iterator]()),
    ...["".matchAll(/./g), [].values().drop(0), Iterators.from({ next() {} })],
    ...[function* () {}, async () => {}, async function* () {}, Promises],
  ];
  freeze([globalThis, hidden, errors, Stop, refuse, find]);

  function answer(load, clock, { tool, args, state, now, writes, seed: given }) {
    seed = given;
    const tools = load();
    if (tool === undefined) {
      return { value: Object.keys(tools).filter((name) => typeof tools[name] === "function") };
    }
    let spent = 0;
    const spend = (minutes) => {
      spent += minutes;
    };
    const value = tools[tool](args, { state, now, clock, spend, refuse, find }) ?? null;
    if (value instanceof Promises) throw new TypeError("a tool may not be async");
    return { value, spent, state: writes ? state : undefined };
  }

  return (load, source, format, parse) => {
    // Code that closes the function around it could keep variables outside it.
    if (String(load) !== source) throw new SyntaxError("its braces do not match");
    const clock = { format, parse };
    freeze(clock);
    return (request) => {
      try {
        return JSON.stringify(answer(load, clock, JSON.parse(request)));
      } catch (error) {
        if (error instanceof Stop) return JSON.stringify(error.reply);
        throw error;
      }
    };
  };
})();
