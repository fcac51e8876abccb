import type { Domain } from "@detour/core";
import type { TaskKind } from "@detour/evaluator";

/** The code that tasks need, which whoever knows the built-in domains passes down. */
export interface TaskCode {
  domains: readonly Domain[];
  kinds: readonly TaskKind[];
  /** The user's modules that gave some of them, each with a digest of its source. */
  modules?: { path: string; source: string }[];
  /** Whether some came as objects, which cannot be sent to a worker. */
  hasObjects?: boolean;
  /** The world that `--world` names: a digest of its server's settings, and a way to stop it. */
  file?: { source: string; isShared?: boolean; close(): Promise<void> };
}
