import { startingOver } from "../starting-over.mjs";

export default startingOver(async (call) => {
  const { result, error } = await call("read_text_file", { path: "todo.txt" });
  if (result?.includes("call Ann")) return "Added.";
  if (!error) await call("write_file", { path: "todo.txt", content: `${result}call Ann\n` });
});
