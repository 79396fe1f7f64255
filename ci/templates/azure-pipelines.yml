# Add to azure-pipelines.yml. Set the variables LOADLINT_REPOSITORY (a git URL) and LOADLINT_REF (a tag).
jobs:
  - job: loadlint
    pool:
      vmImage: ubuntu-24.04
    steps:
      - checkout: self
        fetchDepth: 0 # --since needs the history.

      - task: Cache@2
        inputs:
          key: 'loadlint | "ubuntu-24.04" | "$(LOADLINT_REF)"'
          path: $(Pipeline.Workspace)/loadlint-bin
          cacheHitVar: LOADLINT_CACHED

      - bash: |
          set -e
          git clone --depth 1 --branch "$LOADLINT_REF" "$LOADLINT_REPOSITORY" "$AGENT_TEMPDIRECTORY/loadlint"
          "$AGENT_TEMPDIRECTORY/loadlint/ci/loadlint" --version
          install -D "$AGENT_TEMPDIRECTORY/loadlint/build/loadlint" "$PIPELINE_WORKSPACE/loadlint-bin/loadlint"
        displayName: Build loadlint
        condition: and(succeeded(), ne(variables.LOADLINT_CACHED, 'true'))

      - bash: |
          # A pull request fails only on what it adds. It is built as a merge, whose first parent is the target.
          since=()
          if [ "$BUILD_REASON" = PullRequest ]; then since=(--since HEAD^1); fi
          "$PIPELINE_WORKSPACE/loadlint-bin/loadlint" check "${since[@]}" --format junit --output "$AGENT_TEMPDIRECTORY/loadlint.xml"
          "$PIPELINE_WORKSPACE/loadlint-bin/loadlint" check "${since[@]}" --format azure
        displayName: Check

      - task: PublishTestResults@2
        condition: succeededOrFailed()
        inputs:
          testResultsFormat: JUnit
          testResultsFiles: $(Agent.TempDirectory)/loadlint.xml
