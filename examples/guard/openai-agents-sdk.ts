// The guard around the tools of an agent on the OpenAI Agents SDK.
import { Agent, type AgentInputItem, type FunctionTool, type Model, run } from "@openai/agents";
import { guard } from "detour/guard";

/** `own` is what the SDK's `tool` has made. */
export async function answer(model: Model, own: FunctionTool[], reads: string[], request: string) {
  // One guard for each job: it remembers what that job has read.
  const { tools, review } = guard(own, { reads });
  const agent = new Agent({ name: "assistant", model, tools });
  let input: AgentInputItem[] = [{ role: "user", content: request }];
  for (;;) {
    const { finalOutput, history } = await run(agent, input, { maxTurns: 50 });
    const note = await review();
    if (!note) return finalOutput;
    input = [...history, { role: "user", content: note }];
  }
}
