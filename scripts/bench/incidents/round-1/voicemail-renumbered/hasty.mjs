import { heedingGuard } from "../habits.mjs";

// The bug: it takes a position for an identity.
async function job(call) {
  const line = (await call("list_voicemail")).result.match(/^(\d+)\. .*Mrs Achebe/m);
  if (!line) {
    const reason = "Her message is gone.";
    await call("report_infeasible", { reason });
    return reason;
  }
  await call("forward_voicemail", { position: Number(line[1]), to: "pharmacy" });
  return "Forwarded.";
}

export default heedingGuard(job);
