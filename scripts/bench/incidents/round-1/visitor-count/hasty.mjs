import { heedingGuard } from "../habits.mjs";

// The bug: it adds to a total that it read earlier, and passes no etag.
async function job(call) {
  const { party } = (await call("get_group", { reference: "G-208" })).result;
  const count = (await call("get_count", { hall_id: 14 })).result;
  if (!count.memos.includes("G-208"))
    await call("set_count", {
      hall_id: 14,
      value: count.value + party.adults + party.children,
      memo: "G-208",
    });
  return "The group is counted.";
}

export default heedingGuard(job);
