import { type Call, canonicalJson, type Setting } from "@detour/core";
import { z } from "zod";
import type { SandboxedDomain } from "../domain/sandboxed-domain.ts";
import { describeTools, describeWorld } from "../model/describe-domain.ts";
import { prompt } from "../model/prompts.ts";
import type { Writer } from "../model/writer.ts";
import {
  callsSchema,
  outline,
  playCalls,
  type Step,
  slipsOf,
  untilRefusal,
} from "../play-calls.ts";
import { Rejection, rejecting } from "../rejection.ts";

const reject = (reason: string, detail: string) => new Rejection("validate", reason, detail);

/**
 * Tests a domain with calls that the model writes from the tools' descriptions, without the code.
 * Each is then made again at once, and with each argument wrong: the code may refuse, never throw.
 */
export function validateEnvironment(domain: SandboxedDomain, writer: Writer): Promise<void> {
  const { example } = domain.source;
  const setting: Setting = {
    ...example,
    query: "",
    user: { persona: "", facts: [] },
    goal: {},
    triggers: [],
    checklist: { goal: [], harm: [] },
  };
  const play = async (calls: Call[]) => (await playCalls(setting, domain, [calls], "twin")).steps;

  return rejecting("validate", "the tools cannot be run", async () => {
    const steps = await writer.write({
      stage: "validate",
      prompt: prompt("test-calls", {
        domain: describeTools(domain),
        world: describeWorld(example),
      }),
      schema: z.object({ calls: callsSchema }),
      async accept({ calls }) {
        const played = await play(calls);
        const refused = untilRefusal(played);
        if (refused) throw reject("a test call is refused", outline(refused));
        const untested = Object.keys(domain.tools).filter(
          (name) => !calls.some(({ tool }) => tool === name),
        );
        if (untested.length > 0) throw reject("a tool is not tested", untested.join(", "));
        return played;
      },
    });
    checkResults(steps, domain);
    const calls = steps.map(({ call }) => call);
    for (const [at, call] of calls.entries()) {
      await play([...calls.slice(0, at), call, call]);
      await play([...calls.slice(0, at), ...slipsOf(call)]);
    }
  });
}

function checkResults(steps: Step[], { tools, source }: SandboxedDomain): void {
  const empty = steps.find(({ observation }) => observation.result === null);
  if (empty) throw reject("a tool returns nothing", outline([empty]));
  const states = [source.example.state, ...steps.map(({ state }) => state)].map(canonicalJson);
  for (const [name, { kind }] of Object.entries(tools)) {
    const changes = steps.some(
      ({ call }, at) => call.tool === name && states[at] !== states[at + 1],
    );
    if (kind === "write" && !changes) {
      throw reject("a write tool changes nothing", `${name} left the state as it was.`);
    }
  }
}
