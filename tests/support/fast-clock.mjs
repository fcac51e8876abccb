// With `--import`, it makes the clock and the waits between retries run ten times as fast.
import { syncBuiltinESMExports } from "node:module";
import timers from "node:timers/promises";

const SPEED = 10;
const [now, sleep] = [Date.now, timers.setTimeout];
const start = now();
Date.now = () => start + (now() - start) * SPEED;
timers.setTimeout = (ms, ...rest) => sleep(ms / SPEED, ...rest);
syncBuiltinESMExports();
