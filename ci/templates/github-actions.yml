# Copy to .github/workflows/loadlint.yml. Set the repository variables LOADLINT_REPOSITORY (a git URL) and
# LOADLINT_REF (a tag).
name: loadlint
on:
  push:
    branches: [main, master] # Name your main branch.
  pull_request:

permissions:
  contents: read
  actions: read
  security-events: write

jobs:
  loadlint:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # --since needs the history.

      - id: cache
        uses: actions/cache@v4
        with:
          path: ~/loadlint-bin
          key: loadlint-ubuntu-24.04-${{ vars.LOADLINT_REF }}

      - name: Build loadlint
        if: steps.cache.outputs.cache-hit != 'true'
        env:
          LOADLINT_REPOSITORY: ${{ vars.LOADLINT_REPOSITORY }}
          LOADLINT_REF: ${{ vars.LOADLINT_REF }}
        run: |
          git clone --depth 1 --branch "$LOADLINT_REF" "$LOADLINT_REPOSITORY" "$RUNNER_TEMP/loadlint"
          "$RUNNER_TEMP/loadlint/ci/loadlint" --version
          install -D "$RUNNER_TEMP/loadlint/build/loadlint" ~/loadlint-bin/loadlint

      - name: Write SARIF
        shell: bash
        # Code scanning would show suppressed and baselined results as open alerts.
        run: |
          ~/loadlint-bin/loadlint check --format sarif --fail-on never |
            jq '.runs[].results |= map(select(.suppressions | length == 0))' >"$RUNNER_TEMP/loadlint.sarif"

      - name: Check
        # A pull request fails only on what it adds. GITHUB_BASE_REF is empty for a push.
        run: ~/loadlint-bin/loadlint check --format github ${GITHUB_BASE_REF:+--since "origin/$GITHUB_BASE_REF"}

      - name: Upload to code scanning
        if: ${{ !cancelled() }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: ${{ runner.temp }}/loadlint.sarif
          category: loadlint
