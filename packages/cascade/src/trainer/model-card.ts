import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { writeAtomically } from "@detour/core";
import { percent, points, range } from "@detour/evaluator";
import { TINY, type TrainingSettings } from "../recipe/config.ts";
import type { TrainingSummary } from "../recipe/training-summary.ts";

/** Writes the policy's `README.md`, in the Hub's form. A card is shared, so it names no path. */
export function writeModelCard(summary: TrainingSummary, config: TrainingSettings): Promise<void> {
  const { model, lora, layers, width } = config.policy;
  const isOnHub = model !== TINY && !existsSync(model);
  const base =
    model === TINY
      ? `a Llama of ${layers} layers and width ${width} with random weights`
      : `\`${isOnHub ? model : basename(model)}\``;
  const method = lora ? `A LoRA adapter of rank ${lora.rank} was` : "All its weights were";
  const { policy, tasks, stages } = summary;
  const sections = [
    [
      "---",
      "library_name: transformers",
      "pipeline_tag: text-generation",
      ...(isOnHub ? [`base_model: ${JSON.stringify(model)}`] : []),
      "tags: [detour, tool-use, replanning]",
      "---",
    ].join("\n"),
    "# A policy trained with Detour",
    `It started as ${base}. ${method} trained on ${tasks.train.tasks} tool-use tasks, with ` +
      `\`${basename(summary.teacher)}\` as the teacher and seed ${config.seed}. These are the ` +
      `weights of the stage \`${policy.stage}\`, which was chosen on ${tasks.validation.tasks} ` +
      "validation tasks.",
    "## Results",
    `On ${tasks.test.tasks} held-out tasks, at temperature ${config.evaluation.temperature}:`,
    [
      "| Stage | Training steps | pass@1 | 95% interval |",
      "| --- | --- | --- | --- |",
      ...stages.map(({ name, curve, passAt1, interval }) => {
        const steps = curve.filter(({ loss }) => loss !== undefined).length;
        return `| ${name} | ${steps} | ${percent(passAt1)} | ${range(interval)} |`;
      }),
    ].join("\n"),
    policy.gain &&
      `Task by task, its gain over the base is ${points(policy.gain.difference)} points ` +
        `(95% interval ${range(policy.gain.interval)}).`,
    "## Use",
    ...useOf(config),
    "## Limits",
    "It was tested only on those tasks, and not for safety or for any other use." +
      (model === TINY
        ? " It knows only the words of its first lessons."
        : " The licence of the model that it started from applies."),
  ];
  return writeAtomically(
    join(policy.path, "README.md"),
    `${sections.filter(Boolean).join("\n\n")}\n`,
  );
}

function useOf({ policy }: TrainingSettings): string[] {
  const command = `python -m detour_trainer serve FOLDER ${chatFlags(policy)}`;
  return [
    `\`\`\`sh\n${command}\n\`\`\``,
    "Its chat template is saved beside the weights." +
      (policy.history === "template"
        ? ""
        : " In training, earlier turns stayed in the prompt as they were written, thoughts " +
          "included. Detour's server keeps them so, and another server may not."),
  ];
}

/** The flags with which the server prompts a policy as it was prompted in training. */
export function chatFlags({ maxLength, thinking, history }: TrainingSettings["policy"]): string {
  return [
    `--max-length ${maxLength}`,
    ...(thinking ? ["--thinking"] : []),
    ...(history === "template" ? ["--history template"] : []),
  ].join(" ");
}
