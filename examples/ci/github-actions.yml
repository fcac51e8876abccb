# Scores the agent on main, keeps that run, and holds each pull request to it.
# Copy it to .github/workflows/ in a project that has Detour as a dev dependency, and the
# files that detour init wrote. Set the variables AGENT_MODEL and OPENAI_BASE_URL in the repository.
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
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: npm ci

      - name: Run the suite
        run: |
          if [ -f world.yaml ]; then set -- --world world.yaml; else set -- --limit 40; fi
          npx --no-install detour eval "$@" --agent ./agent.mjs --runs 8 --out runs/head
        env:
          AGENT_MODEL: ${{ vars.AGENT_MODEL }}
          OPENAI_BASE_URL: ${{ vars.OPENAI_BASE_URL }}
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
      - name: Write its summary
        if: ${{ !cancelled() && hashFiles('runs/head/summary.md') != '' }}
        run: cat runs/head/summary.md >> "$GITHUB_STEP_SUMMARY"

      - name: Make it the baseline
        if: github.event_name == 'push'
        run: cp -r runs/head runs/main
      - uses: actions/cache/save@v5
        if: github.event_name == 'push'
        with:
          path: runs/main
          key: detour-main-${{ github.sha }}-${{ github.run_attempt }}

      # With no baseline the job fails, and is not waved through. Run main's job again to make one.
      - uses: actions/cache/restore@v5
        if: github.event_name == 'pull_request'
        with:
          path: runs/main
          key: detour-main-${{ github.event.pull_request.base.sha }}-1
          restore-keys: detour-main-
      - name: Compare with main
        if: github.event_name == 'pull_request'
        run: >-
          npx --no-install detour compare runs/main runs/head --common --max-broken 0 --max-drop 0.02
          --markdown >> "$GITHUB_STEP_SUMMARY"

      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: detour-run
          path: runs/head
