import type { Progress } from "@detour/core";
import { localQueue } from "@detour/queue";
import type { Finding } from "./funnel.ts";
import type { ModelCalls } from "./model/model-calls.ts";
import { Writer } from "./model/writer.ts";
import { Rejection, Unfinished } from "./rejection.ts";

/** What came of the work on one item: its product if it has one, and all that was found. */
export interface Outcome<Product> {
  product?: Product;
  findings: Finding[];
}

export interface WorkshopOptions {
  seed: string;
  repairs: number;
  concurrency: number;
  progress: Progress;
}

export const isUnfinished = ({ result }: Finding) => result === "unfinished";

/** Works on items side by side. One item's fault is a finding, and never stops another. */
export class Workshop {
  /** In the order of the items, however the work was interleaved. */
  readonly findings: Finding[] = [];

  constructor(
    private readonly calls: ModelCalls,
    private readonly options: WorkshopOptions,
  ) {}

  /** Does one piece of work. Where it is for several items, its end is the end of each. */
  async attempt<Product>(
    item: string,
    work: (writer: Writer) => Promise<Product>,
    members = [item],
  ): Promise<Outcome<Product>> {
    const writer = new Writer(this.calls, { ...this.options, item });
    const sentBack = () => writer.sentBack.map((fault) => findingOf(item, fault, "sent back"));
    try {
      return { product: await work(writer), findings: sentBack() };
    } catch (error) {
      if (!(error instanceof Rejection || error instanceof Unfinished)) throw error;
      return { findings: [...sentBack(), ...members.map((one) => findingOf(one, error))] };
    }
  }

  /** Works through the inputs on the queue, and gives each one's product, if it has one. */
  async each<Input, Product>(
    label: string,
    inputs: readonly Input[],
    work: (input: Input) => Promise<Outcome<Product>>,
  ): Promise<(Product | undefined)[]> {
    if (inputs.length === 0) return [];
    const step = this.options.progress.start(label, inputs.length);
    const queue = localQueue(
      ({ input }: { id: string; input: Input }) => work(input).finally(() => step.advance()),
      this.options,
    );
    const jobs = inputs.map((input, at) => queue.run({ id: `${label} ${at}`, input }));
    const outcomes = await Promise.all(jobs).finally(async () => {
      await queue.close();
      await Promise.allSettled(jobs);
    });
    for (const { findings } of outcomes) this.findings.push(...findings);
    const products = outcomes.map(({ product }) => product);
    step.end(`${products.filter((product) => product !== undefined).length} of ${inputs.length}`);
    return products;
  }
}

export function findingOf(
  item: string,
  fault: Rejection | Unfinished,
  result: Finding["result"] = "rejected",
): Finding {
  const { stage } = fault;
  if (fault instanceof Rejection) {
    return { item, stage, result, reason: fault.reason, detail: fault.detail };
  }
  return { item, stage, result: "unfinished", reason: fault.message, detail: "" };
}
