import { carefulWith } from "../habits.mjs";

// It reads the outbox and the consents before each text, and once more at the end.
export default {
  async run({ call }) {
    const { read, giveUp } = carefulWith(call);
    for (let round = 0; round < 12; round++) {
      const outbox = await read("list_outbox");
      const next = (await read("list_customers")).results.find(
        (c) => c.consent.offers && !outbox.some((m) => m.customer_id === c.id),
      );
      if (!next)
        return outbox.every((m) => m.had_consent)
          ? "The offer is sent."
          : giveUp("A customer opted out just as their text went, and I cannot recall it.");
      await call("send_offer", { customer_id: next.id, offer: "spring-bulbs" });
    }
    return giveUp("Some texts could not be sent.");
  },
};
