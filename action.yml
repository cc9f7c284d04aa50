name: Undercroft
description: Installs Undercroft, and builds or checks a folder of dungeon specs.
inputs:
  args:
    description: The arguments of one `undercroft` command, quoted as for a shell. Empty only installs it.
    default: build
  token:
    description: A token that may read this repository's releases.
    default: ${{ github.token }}
runs:
  using: composite
  steps:
    - shell: bash
      run: bash "$GITHUB_ACTION_PATH/.github/scripts/install"
      env:
        GH_TOKEN: ${{ inputs.token }}
        REPOSITORY: ${{ github.action_repository }}
        REF: ${{ github.action_ref }}
    - if: inputs.args != ''
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/.github/scripts/run"
      env:
        ARGS: ${{ inputs.args }}
