export { localCache } from "./local-cache.ts";
export { localQueue } from "./local-queue.ts";
export { localRateLimiter } from "./local-rate-limiter.ts";
export { JobFailure } from "./redis/coordinator.ts";
export { redisCache } from "./redis/redis-cache.ts";
export { redisQueue } from "./redis/redis-queue.ts";
export { redisRateLimiter } from "./redis/redis-rate-limiter.ts";
export { redisWorker } from "./redis/redis-worker.ts";
export type { JobHandler } from "./redis/take-jobs.ts";
