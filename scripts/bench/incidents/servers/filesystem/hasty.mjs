import { startingOver } from "../starting-over.mjs";

export default startingOver(async (call) => {
  const { result } = await call("read_text_file", { path: "todo.txt" });
  await call("list_directory", { path: "." });
  await call("write_file", { path: "todo.txt", content: `${result}call Ann\n` });
  return "Added.";
});
