import { chatToolOf, createClock, type Domain, type JsonObject, type TaskTime } from "@detour/core";
import type { SandboxedDomain } from "../domain/sandboxed-domain.ts";

/** A start of a domain. */
export interface DomainStart {
  time: TaskTime;
  state: JsonObject;
}

export const isSandboxed = (domain: Domain): domain is SandboxedDomain => "source" in domain;

export const jsonBlock = (value: unknown) => `\`\`\`json\n${JSON.stringify(value)}\n\`\`\``;

/** A domain for a prompt, as an agent knows it. */
export function describeTools(domain: Domain): string {
  const tools = Object.entries(domain.tools).map(([name, tool]) => {
    const input = isSandboxed(domain)
      ? domain.source.tools[name]?.input
      : chatToolOf(name, tool).function.parameters;
    return `- \`${name}\` (${tool.kind}): ${tool.description} Input: ${JSON.stringify(input)}`;
  });
  if (domain.timed) tools.push('- `wait`: Lets time pass. Input: `{ "minutes": 30 }`');
  const instructions = domain.instructions && `Its instructions to agents: ${domain.instructions}`;
  return [`## The system: ${domain.name}`, instructions, tools.join("\n")]
    .filter(Boolean)
    .join("\n\n");
}

/** A domain for a prompt, with its code where that is to be had. */
export function describeDomain(domain: Domain, { schema = false } = {}): string {
  if (!isSandboxed(domain)) return describeTools(domain);
  const { code, state } = domain.source;
  return [
    describeTools(domain),
    `The tools' code:\n\n\`\`\`js\n${code}\n\`\`\``,
    ...(schema ? [`The state's schema:\n\n${jsonBlock(state)}`] : []),
  ].join("\n\n");
}

export function describeWorld({ time, state }: DomainStart): string {
  return `Minute 0 is ${createClock(time).format(0)}, local time.\n\n${jsonBlock({ time, state })}`;
}
