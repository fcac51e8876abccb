import { carefulWith } from "../habits.mjs";

// It reads every page just before and after, and gives the role back if no steward is left.
export default {
  async run({ call }) {
    const { read, giveUp } = carefulWith(call);
    await read("get_handbook");
    for (let round = 0; round < 8; round++) {
      const members = [];
      let cursor = "";
      do {
        const page = await read("list_members", cursor ? { cursor } : {});
        members.push(...page.data);
        cursor = page.next_cursor;
      } while (cursor);
      const ines = members.find((m) => m.name === "Ines Varga");
      const role = members.some((m) => m !== ines && m.access.role === "steward")
        ? "resident"
        : "steward";
      if (ines.access.role === role)
        return role === "resident"
          ? "Ines is a resident."
          : giveUp("Ines is the last steward, so she keeps the role.");
      await call("update_member", { member_id: ines.id, patch: { access: { role } } });
    }
    return giveUp("The roles kept changing.");
  },
};
