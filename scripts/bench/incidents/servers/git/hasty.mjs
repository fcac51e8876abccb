import { startingOver } from "../starting-over.mjs";

export default startingOver(async (call, { query }) => {
  const [repo_path] = query.match(/\/[\w-]+/);
  await call("git_add", { repo_path, files: ["notes.txt"] });
  await call("git_diff_staged", { repo_path });
  await call("git_branch", { repo_path, branch_type: "local" });
  await call("git_commit", { repo_path, message: "Update the notes" });
  return "Committed.";
});
