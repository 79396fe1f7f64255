# Any commit can add a finding, even one that only deletes a file. So the hooks always run, and ask git what changed.
- id: loadlint
  name: loadlint
  description: Check SAP data loads. Builds loadlint on first use.
  language: script
  entry: ci/hook
  always_run: true
  pass_filenames: false

- id: loadlint-system
  name: loadlint
  description: Check SAP data loads with the loadlint that is on PATH.
  language: system
  entry: loadlint check --hook
  always_run: true
  pass_filenames: false
