import { heedingGuard } from "../habits.mjs";

// The bug: it repeats an increment after a timeout, with no request id.
async function job(call) {
  if ((await call("get_credit", { card: 40417 })).error) return "I cannot find the card.";
  for (let tries = 0; tries < 3; tries++) {
    const { result, error } = await call("add_credit", { card: 40417, cents: 400 });
    if (!error) return `The card now has ${result} cents.`;
  }
  return "The card could not be credited.";
}

export default heedingGuard(job);
