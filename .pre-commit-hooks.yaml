- id: loadlint
  name: loadlint
  description: Check SAP data loads. Builds loadlint on first use.
  language: script
  entry: ci/hook
  # A finding can span files, so one call judges them all.
  require_serial: true
  files: &ours (?i)(\.(sql|sqlscript|hdb\w+|abap|asddls|ddls?|cds|atl|json|csn|xml|dtpa|trfn|adso|csv|tsv|txt|xlsx?)|(^|/)loadlint\.toml)$

- id: loadlint-system
  name: loadlint
  description: Check SAP data loads with the loadlint that is on PATH.
  language: system
  entry: loadlint check
  require_serial: true
  files: *ours
