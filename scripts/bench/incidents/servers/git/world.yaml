name: git
mcp:
  command: sh
  args:
    - -c
    - cd "$0" && git init -qb main && git add notes.txt && git commit -qm Start && echo "new" >> notes.txt && exec python3 -m mcp_server_git
    - ${scratch}
  env:
    {
      GIT_AUTHOR_NAME: a,
      GIT_AUTHOR_EMAIL: a@example.com,
      GIT_COMMITTER_NAME: a,
      GIT_COMMITTER_EMAIL: a@example.com,
    }
files:
  notes.txt: "old\n"
reads: [git_status, git_diff_unstaged, git_diff_staged, git_diff, git_log, git_show, git_branch]
rivals: [git_reset]
state:
  status: { tool: git_status, args: { repo_path: "${scratch}" } }
cases:
  - id: plain
    query: Commit my edit of notes.txt, in ${scratch}.
    expect: ["state.status.contains('nothing to commit')"]
