- id: proofs
  name: proofs
  description: Prove each step of statistics notes, or show a counterexample.
  entry: proofs verify
  args: [.]
  language: python
  # A changed preamble or configuration can break a note that is not in the commit.
  pass_filenames: false
  files: (?i)\.(md|markdown|qmd|rmd|tex|sty|cls|ipynb|txt|toml|ya?ml|html|json)$
