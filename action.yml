name: proofs
description: Prove each step of statistics notes, and annotate the steps that are wrong.
branding:
  icon: check-square
  color: green

inputs:
  paths:
    description: Files and folders to check, one to a line.
    default: .
  setting:
    description: The model that the notes use, such as simple-regression.
    default: ""
  strict:
    description: With "true", also fail on anything tested, loose, open or warned of.
    default: "false"
  baseline:
    description: A baseline file. The run then fails only on what is worse than it records.
    default: ""
  sarif-file:
    description: Write SARIF to this file, in place of annotations.
    default: ""
  python-version:
    description: The Python to run on, 3.15 or later.
    default: "3.15"

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v5
      with:
        python-version: ${{ inputs.python-version }}
        update-environment: false

    - name: Install proofs
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      # -I keeps the checked repository off the import path.
      run: |
        "$PYTHON" -I -m venv "$RUNNER_TEMP/proofs"
        "$RUNNER_TEMP/proofs/bin/pip" install --quiet "$GITHUB_ACTION_PATH"

    - name: Verify the notes
      shell: bash
      # Inputs reach the shell only as variables, so none of them is ever run.
      env:
        PATHS: ${{ inputs.paths }}
        SETTING: ${{ inputs.setting }}
        STRICT: ${{ inputs.strict }}
        BASELINE: ${{ inputs.baseline }}
        SARIF_FILE: ${{ inputs.sarif-file }}
      run: |
        command=("$RUNNER_TEMP/proofs/bin/proofs" verify)
        if [[ -n $SETTING ]]; then command+=("--setting=$SETTING"); fi
        if [[ -n $BASELINE ]]; then command+=("--baseline=$BASELINE"); fi
        case $STRICT in
          true) command+=(--strict) ;;
          false) ;;
          *) echo "::error::The input strict must be true or false."; exit 2 ;;
        esac
        paths=()
        while IFS= read -r path; do
          if [[ -n $path ]]; then paths+=("$path"); fi
        done <<< "${PATHS:-.}"
        if [[ -n $SARIF_FILE ]]; then
          "${command[@]}" --format sarif -- "${paths[@]}" > "$SARIF_FILE"
        else
          "${command[@]}" --format github -- "${paths[@]}"
        fi
