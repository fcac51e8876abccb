import { join } from "node:path";
import type { CurationSummary } from "@detour/curation";
import type { CurateQueriesOptions } from "@detour/workflows";
import { type Command, Option } from "commander";
import { perform } from "../action.ts";
import { integerFlag, numberFlag } from "../flags.ts";
import { sayHowToResume } from "../interrupt.ts";
import { addAskingFlags, askingSettings } from "../model-flags.ts";

const EXAMPLES = `
Examples:
  detour curate datasets/sample-queries.jsonl --size 500 --out runs/pool
  detour curate logs/ --size 2000 --text-field question --out runs/pool
  detour curate logs/ --size 2000 --encoder static --redis redis://host --out /mnt/runs/pool
  zcat day-*.gz | detour curate - --size 2000 --until lexical --out runs/distinct`;

type Flags = Omit<CurateQueriesOptions, "files" | "encoder" | "annotator"> & {
  config?: string;
  model?: string;
  baseUrl?: string;
  encoder?: string;
  encoderUrl?: string;
};

export function addCurateCommand(program: Command): void {
  const command = program
    .command("curate")
    .description("turn raw queries into a diverse pool, labelled by intent and difficulty")
    .argument(
      "<files...>",
      "JSONL, JSON, CSV, TSV, Parquet, Excel or text files, folders, or - for stdin",
    )
    .requiredOption("--size <n>", "how many queries to select", integerFlag(1, 1_000_000))
    .requiredOption("--out <dir>", "the folder to write to; the same one resumes")
    .addOption(
      new Option("--until <stage>", "stop after this stage").choices([
        "clean",
        "lexical",
        "context",
        "annotate",
        "semantic",
        "select",
      ]),
    )
    .option("--config <file>", "YAML with thresholds, quotas and other settings")
    .option("--text-field <name>", "the column with the query (default: found by its name)")
    .option("--id-field <name>", "the column with the id")
    .option("--encoding <name>", "for files that are not UTF-8, UTF-16 or Windows-1252")
    .option(
      "--max-reject-share <x>",
      "stop if more rows are unreadable (default: 0.1)",
      numberFlag(0, 1),
    )
    .addOption(
      new Option("--date-order <order>", "for dates such as 3/4/2027").choices(["dmy", "mdy"]),
    )
    .option("--keep-follow-ups", "keep small talk, and turns that need the dialogue before them")
    .option("--taxonomy <file>", "your own intents, as YAML")
    .option("--propose", "write a taxonomy with new intents for the queries that fit none")
    .option("--model <name>", "a model that labels a sample, from which the rest is learnt")
    .option("--base-url <url>", "that model's server");
  addAskingFlags(command, 0);
  command
    .option(
      "--label-budget <n>",
      "how many queries the model labels (default: 1000)",
      integerFlag(1),
    )
    .option("--model-grounding", "have that model restate the questions that no rule can read")
    .option("--encoder <name>", "hashed, static, minilm, an ONNX or Model2Vec model, or a server's")
    .option("--encoder-url <url>", "that encoder's OpenAI-compatible server")
    .option("--cache <dir>", "where embeddings are kept (default: in the output folder)")
    .option("--exclude <files...>", "test sets: queries close to theirs stay out of the pool")
    .option("--probes <file>", "JSONL of {id, meanReward}, to replace estimated difficulties")
    .option("--threads <n>", "worker threads (default: the cores, up to 4)", integerFlag(1, 64))
    .option("--redis <url>", "use the workers of this Redis, which must share the output folder")
    .addHelpText("after", EXAMPLES)
    .action((files: string[], flags: Flags) =>
      perform(command, async (progress) => {
        sayHowToResume(progress);
        const { curateQueries } = await import("@detour/workflows");
        const options = { ...(await optionsOf(flags)), files, progress };
        const { map: _, ...summary } = await curateQueries(options);
        return {
          json: summary,
          text: `${describe(summary)}\nReport: ${join(flags.out, "report.html")}`,
        };
      }),
    );
}

/** The config file's settings, with the flags laid over them. */
async function optionsOf({ config, model, baseUrl, encoder, encoderUrl, ...rest }: Flags) {
  const asking = askingSettings(rest);
  const flags = { ...rest };
  for (const name of Object.keys(asking)) Reflect.deleteProperty(flags, name);
  const { InputError, readYaml } = await import("@detour/core");
  const { curationSettingsSchema } = await import("@detour/curation");
  const file = config === undefined ? undefined : await readYaml(config, curationSettingsSchema);
  const [name, url] = [model ?? file?.annotator?.model, baseUrl ?? file?.annotator?.baseUrl];
  const encoderName = encoder ?? file?.encoder?.model;
  if (!name !== !url || (!name && Object.keys(asking).length > 0))
    throw new InputError("Pass --model and --base-url together.");
  if (encoderUrl && !encoderName) throw new InputError("--encoder-url needs --encoder too.");
  return {
    ...file,
    ...flags,
    annotator:
      name && url ? { ...file?.annotator, ...asking, model: name, baseUrl: url } : undefined,
    encoder: encoderName
      ? { ...file?.encoder, model: encoderName, baseUrl: encoderUrl ?? file?.encoder?.baseUrl }
      : undefined,
  };
}

/** One line for each way in which files were read. */
function describeInputs(inputs: CurationSummary["inputs"] = []): string[] {
  const ways = new Map<string, typeof inputs>();
  for (const input of inputs) {
    const column = input.column ? `the column "${input.column}"` : "one query a line";
    const what = input.format ? `the users' turns, in the format ${input.format}` : column;
    const way = input.encoding ? `${what}, as ${input.encoding}` : what;
    ways.set(way, [...(ways.get(way) ?? []), input]);
  }
  const lines = [...ways].map(([way, same]) => {
    const more = same.length > 1 ? ` and ${same.length - 1} more` : "";
    const skipped = same.reduce((total, input) => total + (input.skipped ?? 0), 0);
    const others = skipped > 0 ? `, without ${skipped} rows of other speakers` : "";
    return `Read ${same[0]?.file}${more}: ${way}${others}`;
  });
  const notes = inputs.flatMap(({ file, notes = {} }) =>
    Object.entries(notes).map(([what, count]) => `${file}: ${what}: ${count}`),
  );
  const wayOut = "Pass --text-field or --encoding to change that.";
  return lines.length > 0 ? [...lines, ...notes, wayOut] : [];
}

function describe({
  read,
  kept,
  dropped,
  pool,
  annotator,
  encoder,
  funnel,
  inputs,
  grounding,
}: CurationSummary): string {
  const line = (count: number, label: string) =>
    `${count.toLocaleString("en").padStart(12)}  ${label}`;
  const ran = (name: string) => funnel.some(({ stage }) => stage === name);
  return [
    line(read, "read"),
    ...Object.entries(dropped)
      .sort(([, a], [, b]) => b - a)
      .map(([reason, count]) => line(-count, reason)),
    line(kept, `kept, in ${pool}`),
    ...describeInputs(inputs),
    ...(ran("annotate") ? [`Labels: ${annotator}`] : []),
    ...(ran("semantic") ? [`Vectors: ${encoder}`] : []),
    ...(grounding
      ? [
          `Grounded: ${grounding.questions} questions with a right answer, ${grounding.declines} to decline (${grounding.bookings} of them bookings for a domain)`,
          `Drawn at random: ${grounding.drawnTimes} times, ${grounding.drawnPlaces} places`,
        ]
      : []),
  ].join("\n");
}
