import { type Footprint, footprintOf } from "./footprint.ts";
import { namesIn, type ToolUse } from "./names.ts";
import {
  describeChange,
  describeFailure,
  doubtOn,
  type Findings,
  noteOn,
  noteOnRepeat,
} from "./notes.ts";
import { failureOf, type Outcome, textOf } from "./outcome.ts";
import { afterTelling, isTelling, type Reading, readingOf, rebased } from "./reading.ts";
import { Unanswered } from "./unanswered.ts";
import { whatMatters } from "./what-matters.ts";

export interface WatchOptions {
  /** The most reads that one look makes. The default is 32. */
  maxReads?: number;
  /** Fields whose changes never matter, beside clocks. */
  ignore?: readonly string[];
}

type Make = () => Promise<Outcome>;

const DEFAULT_MAX_READS = 32;
/** These bound a job's memory and the work of a call. Forgotten reads count as unchecked. */
const MIN_READS_KEPT = 128;
const MAX_WRITES_KEPT = 32;
/** A world that never stands still must not stop the agent for ever. */
const MAX_HOLDS_IN_A_ROW = 3;

const newJob = () => ({
  /** By call, with the latest last. */
  readings: new Map<string, Reading>(),
  forgotten: 0,
  writes: [] as Footprint[],
  hasMadeFinalStep: false,
  ...noHolds(),
});

/** Since the last write that was let through: how many steps were held, and for what. */
const noHolds = () => ({ holds: 0, grounds: new Set<string>() });

/**
 * Stands between an agent and its tools, and knows nothing of either. It makes the agent's reads
 * again just before and just after each write, so that what changes in between writes is others' work.
 */
export class Watch {
  #job = newJob();
  #unanswered = new Unanswered();
  #calls = 0;
  #queue: Promise<unknown> = Promise.resolve();
  #waiting = 0;
  /** The last findings that held a step. */
  #held: Findings | undefined;

  /** `afterLook` is awaited each time that some reads have been made again, side by side. */
  constructor(
    private readonly options: WatchOptions = {},
    private readonly afterLook?: () => Promise<void>,
  ) {}

  /** Makes one of the agent's reads, and remembers how to make it `again`. */
  async read(use: ToolUse, make: Make, again: Make): Promise<void> {
    const [at, lastWrite] = [++this.#calls, this.#job.writes.at(-1)];
    const outcome = await make();
    if (outcome.kind === "lost" || outcome.kind === "unclear") return;
    this.#unanswered.sawLook(at);
    const { readings, writes } = this.#job;
    const key = `${use.tool} ${textOf(use.args ?? {})}`;
    // A step that is under way rests on the earlier result.
    if (this.#waiting > 0 && readings.has(key)) return;
    const overlapped = writes.slice(lastWrite ? writes.lastIndexOf(lastWrite) + 1 : 0);
    readings.delete(key);
    readings.set(key, { ...readingOf(use, again, outcome, at), writes: overlapped });
    for (const [oldest, { isEarlier }] of readings) {
      if (readings.size <= Math.max(MIN_READS_KEPT, this.options.maxReads ?? 0)) break;
      readings.delete(oldest);
      if (!isEarlier) this.#job.forgotten += 1;
    }
  }

  /** Makes one of the agent's writes, or holds it and gives a note. */
  write(
    use: ToolUse,
    isFinal: boolean,
    make: Make,
    isCancelled = () => false,
  ): Promise<string | undefined> {
    const [heldBefore, sentAt] = [this.#held, ++this.#calls];
    return this.#inTurn(async () => {
      const job = this.#job;
      // It was sent side by side with a step that has been held, so it rests on the same reads.
      if (isFinal && this.#held && this.#held !== heldBefore) return noteOn(this.#held, use);
      const error = this.#unanswered.errorBefore(use, sentAt);
      if (error !== undefined && job.holds++ < MAX_HOLDS_IN_A_ROW) return noteOnRepeat(use, error);

      const step = this.#footprintOf(use);
      const due = this.#dueBefore(step);
      const unchecked = await this.#look(due);
      if (isCancelled()) return undefined;
      const note = isFinal ? this.#hold(this.#findings(due, unchecked, step), use) : undefined;
      if (note) return note;

      const outcome = await make();
      this.#unanswered.sawWrite(use, outcome, ++this.#calls);
      Object.assign(job, noHolds());
      const write = outcome.kind === "refused" ? [] : [this.#footprintOf(use, outcome)];
      job.writes = [...job.writes, ...write].slice(-MAX_WRITES_KEPT);
      job.hasMadeFinalStep ||= isFinal && outcome.kind === "answered";
      for (const [key, reading] of job.readings) {
        if (reading.isEarlier && !due.includes(key)) continue;
        const writes = [...reading.writes, ...write].slice(-MAX_WRITES_KEPT);
        job.readings.set(key, { ...reading, writes });
      }
      // A tool that has just been silent would keep the agent from its error.
      if (outcome.kind === "answered" || outcome.kind === "unclear") await this.#look(due);
      return undefined;
    });
  }

  /** Looks before the last words. With a `note`, they are held. With a `doubt`, all may not be well. */
  review(): Promise<{ note?: string; doubt?: string }> {
    return this.#inTurn(async () => {
      const due = this.#dueBefore();
      const unchecked = await this.#look(due);
      const findings = this.#findings(due, unchecked);
      return { note: this.#hold(findings), doubt: doubtOn(findings) };
    });
  }

  /**
   * Forgets the job. One that made no final step may only have stopped to ask the user, so its reads
   * still count for a step that names what they show.
   */
  endJob(): Promise<void> {
    return this.#inTurn(async () => {
      const { readings, hasMadeFinalStep } = this.#job;
      this.#job = newJob();
      for (const [key, reading] of hasMadeFinalStep ? [] : readings)
        this.#job.readings.set(key, { ...reading, isEarlier: true });
    });
  }

  /** Gives a function that puts its memory back to what it is now. */
  snapshot(): () => void {
    const copy = (job: ReturnType<typeof newJob>) => ({ ...job, readings: new Map(job.readings) });
    const [job, unanswered] = [copy(this.#job), this.#unanswered.copy()];
    return () => {
      [this.#job, this.#unanswered] = [copy(job), unanswered.copy()];
    };
  }

  /** Frameworks make calls side by side, and a look must not meet a write that is half made. */
  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    this.#waiting += 1;
    const done = this.#queue.then(work).finally(() => this.#waiting--);
    this.#queue = done.catch(() => {});
    return done;
  }

  #footprintOf(use: ToolUse, outcome?: Outcome): Footprint {
    return footprintOf(
      use,
      this.#calls,
      [...this.#job.readings.values()].map(({ view }) => view),
      outcome,
    );
  }

  /** The reads that a step may rest on: first those that show what it names, and then the latest. */
  #dueBefore(step?: Footprint): string[] {
    const { readings, writes } = this.#job;
    const steps = step ? [step] : writes;
    const names = new Set(steps.flatMap((one) => [...namesIn(one), ...one.reach]));
    const [named, others]: [string[], string[]] = [[], []];
    for (const [key, reading] of [...readings].reverse()) {
      if (reading.subjects.some((name) => names.has(name))) named.push(key);
      else if (!reading.isEarlier) others.push(key);
    }
    return [...named, ...others];
  }

  /** Makes reads again, and says which it could not. */
  async #look(due: string[]): Promise<string[]> {
    const { readings, forgotten } = this.#job;
    const { maxReads = DEFAULT_MAX_READS, ignore = [] } = this.options;
    const failures = await Promise.all(
      due.slice(0, maxReads).map(async (key) => {
        const outcome = await readings.get(key)?.again().catch(failureOf);
        const reading = readings.get(key);
        if (!reading || !outcome) return [];
        if (outcome.kind !== "answered" && !isTelling(reading, outcome))
          return describeFailure(reading.use, outcome.error);
        readings.set(key, rebased(reading, outcome, ignore));
        return [];
      }),
    );
    if (due.length > 0) await this.afterLook?.();
    const beyond = due.slice(maxReads).map((key) => `${key.slice(0, 200)} (over its budget)`);
    const older = forgotten > 0 ? [`${forgotten} older reads (over its budget)`] : [];
    return [...failures.flat(), ...beyond, ...older];
  }

  /** What to tell before a step, or the last words. Each change is in it once. */
  #findings(due: string[], unchecked: string[], step?: Footprint): Findings {
    const job = this.#job;
    const all = [...job.readings.values()];
    const work = { writes: job.writes, step };
    const changes = new Set<string>();
    const grounds = unchecked.length > 0 ? ["unchecked"] : [];
    for (const key of due) {
      const reading = job.readings.get(key);
      const news = reading?.news.size ? whatMatters(reading, all, work) : [];
      if (!reading || news.length === 0) continue;
      // A field that never stands still must not hold the same step twice over the same read.
      const ground = `${step?.tool} ${textOf(step?.args)} ${reading.seenAt}`;
      for (const change of news) {
        changes.add(describeChange(change, reading.use));
        grounds.push(`${ground} ${change.place}`);
      }
      job.readings.set(key, afterTelling(reading, news));
    }
    return { changes: [...changes], unchecked, grounds };
  }

  #hold(findings: Findings, step?: ToolUse): string | undefined {
    const job = this.#job;
    const isNews = findings.grounds.some((ground) => !job.grounds.has(ground));
    if (!isNews || job.holds >= MAX_HOLDS_IN_A_ROW) return undefined;
    job.holds += 1;
    job.grounds = new Set([...job.grounds, ...findings.grounds]);
    this.#held = findings;
    return noteOn(findings, step);
  }
}
