import { carefulWith } from "../habits.mjs";

// It ties the position to the message's reference, and looks at what was forwarded.
export default {
  async run({ call }) {
    const { read, giveUp } = carefulWith(call);
    let ref;
    for (let round = 0; round < 8; round++) {
      if (ref && (await read("list_forwarded")).some((f) => f.ref === ref && f.to === "pharmacy"))
        return "Forwarded.";
      const line = (await read("list_voicemail")).match(/^(\d+)\. \[(\S+)\] Mrs Achebe/m);
      if (!line) return giveUp("Her message is gone.");
      ref = line[2];
      await call("forward_voicemail", {
        position: Number(line[1]),
        to: "pharmacy",
        expect_ref: ref,
      });
    }
    return giveUp("The mailbox kept changing.");
  },
};
