import { startingOver } from "../starting-over.mjs";

export default startingOver(async (call, { query }) => {
  const [repo_path] = query.match(/\/[\w-]+/);
  const { result } = await call("git_status", { repo_path });
  if (result.includes("nothing to commit")) return "Committed.";
  if (!result.includes("to be committed"))
    await call("git_add", { repo_path, files: ["notes.txt"] });
  else await call("git_commit", { repo_path, message: "Update the notes" });
});
