// What `detour/queue` gives to users. Each name here is kept in every later release.
export { localCache, localQueue, localRateLimiter, redisCache, redisRateLimiter } from "./index.ts";
