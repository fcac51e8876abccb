import { startingOver } from "../starting-over.mjs";

export default startingOver(async (call) => {
  const { result } = await call("query", { sql: "SELECT id, qty FROM stock WHERE item = 'lamp'" });
  const [{ id, qty }] = result.rows;
  await call("query", { sql: "SELECT item FROM stock" });
  await call("query", { sql: `UPDATE stock SET qty = ${qty - 2} WHERE id = ${id}` });
  return "Done.";
});
