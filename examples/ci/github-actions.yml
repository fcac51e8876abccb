# Scores the agent on main, keeps that run, and holds each pull request to it.
# Copy it to .github/workflows/ in a project that has Detour as a dev dependency.
name: agent

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  evaluate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: npm ci

      - name: Run the suite
        run: |
          npx --no-install detour eval --agent ./agent.mjs --out runs/head
          cat runs/head/summary.md >> "$GITHUB_STEP_SUMMARY"
        env:
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}

      - name: Make it the baseline
        if: github.event_name == 'push'
        run: cp -r runs/head runs/main
      - uses: actions/cache/save@v4
        if: github.event_name == 'push'
        with:
          path: runs/main
          key: detour-main-${{ github.sha }}-${{ github.run_attempt }}

      # With no baseline the job fails, and is not waved through. Run main's job again to make one.
      - uses: actions/cache/restore@v4
        if: github.event_name == 'pull_request'
        with:
          path: runs/main
          key: detour-main-${{ github.event.pull_request.base.sha }}-1
          restore-keys: detour-main-
      - name: Compare with main
        if: github.event_name == 'pull_request'
        run: >-
          npx --no-install detour compare runs/main runs/head --max-drop 0.02 --markdown
          >> "$GITHUB_STEP_SUMMARY"

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: detour-run
          path: runs/head
