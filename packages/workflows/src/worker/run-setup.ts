import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { digest, packagePath } from "@detour/core";
import { episodePlanSchema } from "@detour/rollout";
import { z } from "zod";

export const runSetupSchema = z.object({
  code: z.string(),
  plan: episodePlanSchema,
  /** Whether a worker sends each model one small request before it joins. */
  probe: z.boolean(),
  /** Digests of the user's modules and tool settings. A worker must have their like. */
  domainModules: z.array(z.object({ path: z.string(), source: z.string() })),
  agentSource: z.string().optional(),
  tools: z.string().optional(),
});

/** What a coordinator tells its workers. It holds no key and no code. */
export type RunSetup = z.infer<typeof runSetupSchema>;

/** Detour's version and a digest of its build, as two checkouts of one version can differ. */
export function codeIdentity(): string {
  const manifest = JSON.parse(readFileSync(packagePath("package.json"), "utf8"));
  const built = packagePath("dist");
  const names = existsSync(built) ? readdirSync(built, { recursive: true, encoding: "utf8" }) : [];
  const sources = names
    .filter((name) => name.endsWith(".js"))
    .map((name) => digest(readFileSync(join(built, name), "utf8")));
  return `${manifest.version} (build ${digest(sources.sort()).slice(0, 8)})`;
}
