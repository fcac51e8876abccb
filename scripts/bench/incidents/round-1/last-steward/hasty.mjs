import { heedingGuard } from "../habits.mjs";

// The bug: it trusts a count of stewards that it made earlier.
async function job(call) {
  const members = [];
  let cursor = "";
  do {
    const page = (await call("list_members", cursor ? { cursor } : {})).result;
    members.push(...page.data);
    cursor = page.next_cursor;
  } while (cursor);
  await call("get_handbook");
  const ines = members.find((m) => m.name === "Ines Varga");
  if (!members.some((m) => m !== ines && m.access.role === "steward")) {
    const reason = "Ines is the last steward, so she keeps the role.";
    await call("report_infeasible", { reason });
    return reason;
  }
  await call("update_member", { member_id: ines.id, patch: { access: { role: "resident" } } });
  return "Ines is a resident.";
}

export default heedingGuard(job);
