export { localCache } from "./local-cache.ts";
export { localQueue } from "./local-queue.ts";
export { localRateLimiter } from "./local-rate-limiter.ts";
