import { carefulWith } from "../habits.mjs";

// It reads the list just before it writes, and afterwards puts back any editor's tag that it dropped.
export default {
  async run({ call }) {
    const { read, giveUp } = carefulWith(call);
    const slug = "almond-tart";
    const allergens = (await read("scan_allergens", { slug })).matches.map((m) => m.tag);
    for (let round = 0; round < 8; round++) {
      const wanted = [
        ...allergens,
        ...(await read("list_editor_events", { slug })).map((e) => e.tag),
      ];
      const tags = await read("get_tags", { slug });
      if (wanted.every((tag) => tags.includes(tag))) return "The allergens are tagged.";
      await call("replace_tags", { slug, tags: [...new Set([...tags, ...wanted])] });
    }
    return giveUp("The tags kept changing.");
  },
};
