// The schemas in configs/schemas are made here. After changing a config, run `vitest -u` on this file.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { trainingConfigSchema } from "@detour/cascade";
import { Ajv } from "ajv";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { z } from "zod";
import { taxonomySchema } from "../../packages/curation/src/annotate/taxonomy.ts";
import { toolSettingsSchema } from "../../packages/tools/src/settings.ts";
import { ROOT } from "../support/run-cli.ts";

const read = (path: string) => readFileSync(join(ROOT, path), "utf8");
const configs = readdirSync(join(ROOT, "configs")).filter((name) => name.endsWith(".yaml"));

/** What the manual's tables say of each key, for an editor to show. */
const meanings = new Map(
  [...read("docs/training-config.md").matchAll(/^\| (`.*?) \|.*?\| (.*?) *\|$/gm)].flatMap(
    ([, keys, meaning]) =>
      [...keys.matchAll(/`(.+?)`/g)].map(
        ([, key]) => [key, meaning.replace(/\[(.+?)\]\(.+?\)/g, "$1")] as const,
      ),
  ),
);

function described(schema, path: string[] = []) {
  const properties = Object.entries(schema.properties ?? {}).map(([key, part]) => [
    key,
    described(part, [...path, key]),
  ]);
  return {
    description: meanings.get(path.join(".")),
    ...schema,
    ...(properties.length > 0 && { properties: Object.fromEntries(properties) }),
  };
}

const jsonSchemaOf = (schema: z.ZodType) =>
  z.toJSONSchema(schema, { io: "input", target: "draft-7", unrepresentable: "any" });

describe.each([
  {
    name: "training",
    // Zod takes a section that may be left empty for one that must be there.
    schema: { ...described(jsonSchemaOf(trainingConfigSchema)), required: undefined },
    good: [
      ...configs.map((name) => `configs/${name}`),
      "packages/workflows/assets/starter/detour.yaml",
    ],
    bad: { rl: { steps: "many" } },
  },
  {
    name: "tools",
    schema: jsonSchemaOf(toolSettingsSchema),
    good: ["examples/query-tasks/live-tools.yaml"],
    bad: { colour: "red" },
  },
  {
    name: "taxonomy",
    schema: jsonSchemaOf(taxonomySchema),
    good: ["packages/curation/assets/taxonomy.yaml"],
    bad: { intents: 3 },
  },
])("the $name schema", ({ name, schema, good, bad }) => {
  const validate = new Ajv({ strict: false, validateFormats: false }).compile(schema);

  it("is up to date", () =>
    expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot(
      `../../configs/schemas/${name}.json`,
    ));

  it("takes the files that ship, and refuses a wrong one", () => {
    for (const path of good)
      expect(validate(parse(read(path))) || validate.errors, path).toBe(true);
    expect(validate(bad)).toBe(false);
  });
});
