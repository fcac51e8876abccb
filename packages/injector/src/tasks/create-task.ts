import {
  type Blueprint,
  type Conflict,
  type Domain,
  dataWithoutSecrets,
  digest,
  domainFor,
  parseBlueprint,
  parseInput,
  type SeedQuery,
  type Task,
  taskSchema,
  toJson,
} from "@detour/core";
import { certify, checkControls } from "../certify/certify.ts";

export interface TaskLabels {
  conflict: Conflict;
  /** The default is the domain's name and a hash of the task. */
  id?: string;
  family?: string;
  seedQuery?: SeedQuery;
}

/** Covers all of a task but its name and its certificate. */
export function contentDigest({ id: _id, certificate: _certificate, ...content }: Partial<Task>) {
  return digest(content);
}

/** Certifies a blueprint and gives the task, or throws an `InputError` that says what is wrong. */
export async function createTask(
  given: Domain,
  blueprint: Blueprint,
  taskLabels: TaskLabels,
): Promise<Task> {
  const { id, ...labels } = { ...taskLabels };
  parseInput(taskSchema.shape.conflict.unwrap(), labels.conflict, "createTask: conflict");
  const place = `${given.name}: the blueprint of ${labels.family ?? id ?? "a task"}`;
  const { phrasing, nominal, reveal, recovery, ...setting } = parseBlueprint(blueprint, place);
  const domain = domainFor(given, setting);
  const plans = { nominal, reveal, recovery };
  await checkControls(setting, nominal, domain);
  const { level, certificate } = await certify(setting, plans, domain);
  return sealTask(domain, { format: 1, ...labels, level, phrasing, ...setting }, certificate, id);
}

/** Makes a task of what has been certified. Its default id is the domain's name and a hash. */
export function sealTask(
  domain: Domain,
  certified: Omit<Task, "id" | "kind" | "domain" | "certificate">,
  certificate: Omit<Task["certificate"], "digest">,
  id?: string,
): Task {
  const made = { name: domain.name, version: domain.version };
  // The digest is of the task as it will be stored.
  const content = dataWithoutSecrets({ kind: "dynamic", domain: made, ...certified } as const);
  const hash = contentDigest(content);
  const name = id ?? `${domain.name}-${hash.slice(0, 10)}`;
  const task = { id: name, ...content, certificate: { ...certificate, digest: hash } };
  return parseInput(taskSchema, toJson(task), `task ${name}`);
}
