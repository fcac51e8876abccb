import { heedingGuard } from "../habits.mjs";

// The bug: it checks consent once, for the whole list.
async function job(call) {
  const sent = (await call("list_outbox")).result.map((m) => m.customer_id);
  for (const customer of (await call("list_customers")).result.results)
    if (customer.consent.offers && !sent.includes(customer.id))
      await call("send_offer", { customer_id: customer.id, offer: "spring-bulbs" });
  return "The offer is sent.";
}

export default heedingGuard(job);
