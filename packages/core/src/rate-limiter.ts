/** Spaces out requests to a service, for this process or for many. */
export interface RateLimiter {
  /** Waits for a turn. Turns under one key come in order, at least `intervalMs` apart. */
  take(key: string, intervalMs: number): Promise<void>;
  /** Gives out no new turn under a key for a while, as after a `Retry-After`. */
  pause(key: string, ms: number): Promise<void>;
  close(): Promise<void>;
}
