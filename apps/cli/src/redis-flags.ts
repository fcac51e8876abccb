import { Option } from "commander";
import { integerFlag } from "./flags.ts";

/** For the commands that can do nothing without a Redis. */
export function redisOption(): Option {
  return new Option("--redis <url>", "redis://… or rediss://…")
    .env("DETOUR_REDIS_URL")
    .makeOptionMandatory();
}

export function priorityOption(): Option {
  const help = "with --redis, workers serve higher runs first (-100 to 100; default: 0)";
  return new Option("--priority <n>", help).argParser(integerFlag(-100, 100));
}
