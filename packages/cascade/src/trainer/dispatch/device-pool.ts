/** Some devices, held by one run. */
export interface Lease {
  /** The devices that stand for some of the config's GPU numbers, or for all of them. */
  translate(gpus: number[] | undefined): number[] | undefined;
  release(): void;
}

/**
 * Gives each run a set of devices that no other run has. A run gets its whole set at once: if
 * its server and its trainer asked apart, two runs could each hold half and wait for ever.
 */
export class DevicePool {
  readonly #runs = new Map<unknown, { devices: number[]; leases: number }>();

  /** Without `devices`, the whole host goes to one run at a time, and numbers stay as they are. */
  constructor(private readonly devices?: readonly number[]) {}

  /** `wanted` holds each of the run's GPU numbers once. Gives nothing if too few are free. */
  lease(run: unknown, wanted: readonly number[]): Lease | undefined {
    const held = this.#runs.get(run) ?? this.#take(wanted.length);
    if (!held) return undefined;
    held.leases += 1;
    this.#runs.set(run, held);
    return {
      translate: (gpus) =>
        this.devices
          ? (gpus ?? wanted).flatMap((gpu) => held.devices[wanted.indexOf(gpu)] ?? [])
          : gpus,
      release: () => --held.leases === 0 && this.#runs.delete(run),
    };
  }

  #take(count: number) {
    const taken = [...this.#runs.values()].flatMap(({ devices }) => devices);
    const free = this.devices?.filter((device) => !taken.includes(device));
    const hasRoom = free ? free.length >= count : this.#runs.size === 0;
    return hasRoom ? { devices: free?.slice(0, count) ?? [], leases: 0 } : undefined;
  }
}
