// An agent is a function from the conversation so far to its next message. Replace the body with
// your own: a prompt, a router, a memory. To test a bare model, detour eval --model needs no code.
//
//   AGENT_MODEL=NAME OPENAI_BASE_URL=http://localhost:8000/v1 \
//     detour eval --agent ./agent.mjs --agent-version NAME --limit 10 --out runs/first

const { AGENT_MODEL, OPENAI_BASE_URL, OPENAI_API_KEY = "none" } = process.env;
if (!AGENT_MODEL || !OPENAI_BASE_URL) throw new Error("Set AGENT_MODEL and OPENAI_BASE_URL.");

export default async function agent({ messages, tools, signal }) {
  const response = await fetch(`${OPENAI_BASE_URL.replace(/\/$/, "")}/chat/completions`, {
    method: "POST",
    headers: { "content-type": "application/json", authorization: `Bearer ${OPENAI_API_KEY}` },
    body: JSON.stringify({ model: AGENT_MODEL, messages, tools }),
    signal,
  });
  // A throw makes the episode an error, which lowers the coverage and not the score.
  if (!response.ok) throw new Error(`${response.status}: ${await response.text()}`);
  return response.json();
}
