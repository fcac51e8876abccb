import { startingOver } from "../starting-over.mjs";

export default startingOver(async (call) => {
  const { result } = await call("get_item", { item_id: 1 });
  await call("list_suppliers");
  await call("set_stock", { item_id: 1, body: { count: result.stock + 5 } });
  return "Added.";
});
