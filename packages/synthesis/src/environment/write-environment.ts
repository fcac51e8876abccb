import { designSchema, MAX_CODE_LENGTH } from "../domain/domain-source.ts";
import { missingTools, type SandboxedDomain, sandboxedDomain } from "../domain/sandboxed-domain.ts";
import { example, numbered, prompt } from "../model/prompts.ts";
import { codeIn } from "../model/read-reply.ts";
import type { Writer } from "../model/writer.ts";
import { Rejection, rejecting } from "../rejection.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import type { Group } from "./group-queries.ts";
import { validateEnvironment } from "./validate-environment.ts";

const MAX_QUERIES_SHOWN = 20;

/** Has the model write a group's domain, and mend it until its tools pass their test calls. */
export function writeEnvironment(
  { name, about, queries }: Group,
  writer: Writer,
  { sandbox, writtenBy }: { sandbox: Sandbox; writtenBy: string },
): Promise<SandboxedDomain> {
  const reject = (reason: string, detail: string) => new Rejection("environment", reason, detail);
  return writer.write({
    stage: "environment",
    prompt: prompt("environment", {
      name,
      about,
      queries: numbered(queries.slice(0, MAX_QUERIES_SHOWN)),
      exampleDesign: example("design.json"),
      exampleCode: example("tools.js"),
    }),
    schema: designSchema,
    async accept(design, text) {
      const code = codeIn(text);
      if (!code || code.length >= MAX_CODE_LENGTH) {
        const detail = `It needs a \`\`\`js block of under ${MAX_CODE_LENGTH} characters.`;
        throw reject("the code is missing or too long", detail);
      }
      const source = { format: 1, name, version: 1, writtenBy, ...design, code } as const;
      const domain = await rejecting("environment", "a tool's name is not allowed", () =>
        sandboxedDomain(source, sandbox),
      );
      const missing = await rejecting("environment", "the code does not load", () =>
        missingTools(source, sandbox),
      );
      if (missing.length > 0) {
        throw reject("a tool has no code", `\`tools\` lacks ${missing.join(", ")}.`);
      }
      const [fault] = domain.audit(design.example.state);
      if (fault) throw reject("the example state does not fit the schema", fault);
      await validateEnvironment(domain, writer);
      return domain;
    },
  });
}
