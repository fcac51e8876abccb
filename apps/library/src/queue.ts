// What `detour/queue` gives to users.
export { localRateLimiter } from "@detour/queue";
