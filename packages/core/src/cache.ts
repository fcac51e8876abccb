/** Keeps text for a while, in this process or for many. An entry may be dropped early. */
export interface Cache {
  get(key: string): Promise<string | undefined>;
  set(key: string, value: string, lifetimeMs: number): Promise<void>;
  close(): Promise<void>;
}
