- id: eu4-maplint
  name: eu4-maplint
  description: Check the map of a Europa Universalis IV mod
  entry: eu4-maplint check
  language: rust
  # A map is checked as a whole. No filter on file names would do: pre-commit leaves deleted files
  # out of its list.
  pass_filenames: false
  always_run: true
