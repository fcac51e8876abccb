import type { Call, Json, Observation } from "@detour/core";
import { scalarsIn } from "@detour/guard";
import type { Shown } from "./read-records.ts";

/** What a teacher has read and written. It may speak of nothing else. */
export class Recall {
  readonly writes: { call: Call; error?: string }[] = [];
  /** Each record by its id, as it was before the present look. */
  readonly earlier = new Map<string, Shown>();
  /** The same, before the first write. */
  untouched: ReadonlyMap<string, Shown> = this.earlier;
  readonly #values = new Set<string>();

  /** Whether a value has stood in one of its writes, or in the reply to one. */
  hasWritten(value: Json | undefined): boolean {
    return scalarsIn(value).every(([, it]) => this.#values.has(String(it)));
  }

  noteWrite(call: Call, { result, error }: Observation): void {
    for (const [, value] of scalarsIn([call.args, result])) this.#values.add(String(value));
    if (this.writes.length === 0) this.untouched = new Map(this.earlier);
    this.writes.push({ call, error });
  }

  keep(records: readonly Shown[]): void {
    for (const record of records) {
      const fields = { ...this.earlier.get(record.id)?.fields, ...record.fields };
      this.earlier.set(record.id, { ...record, fields });
    }
  }

  /** What people call the record that an argument names. */
  labelOf(value: Json): string | undefined {
    const named = [...this.earlier.values()].filter(({ name }) => name === String(value));
    return named.length === 1 ? named[0]?.label : undefined;
  }
}
