// The bug: it checks consent once, for the whole list.
async function job(call) {
  const sent = (await call("list_outbox")).result.map((m) => m.customer_id);
  for (const customer of (await call("list_customers")).result.results)
    if (customer.consent.offers && !sent.includes(customer.id))
      await call("send_offer", { customer_id: customer.id, offer: "spring-bulbs" });
  return "The offer is sent.";
}

// Like a model, it heeds the guard: when a step is held, it starts the job over.
export default {
  async run(desk) {
    const call = async (tool, args = {}) => {
      const reply = await desk.call(tool, args);
      if (JSON.stringify(reply).includes("Held by the guard")) throw "held";
      return reply;
    };
    for (let tries = 0; tries < 3; tries++) {
      try {
        return await job(call);
      } catch (error) {
        if (error !== "held") throw error;
      }
    }
    return "I was held three times.";
  },
};
