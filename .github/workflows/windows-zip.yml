name: The zip for Windows

on:
  push:
    tags: ["**"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v3
      - run: pip install uv
      - run: python -m tools.windows_zip escoba-windows.zip
      - uses: actions/upload-artifact@v4
        with:
          name: escoba-windows
          path: escoba-windows.zip
          compression-level: 0

  try:
    needs: build
    runs-on: windows-2025
    timeout-minutes: 30
    env:
      ESCOBA_CHROMIUM: 'C:\Program Files\Google\Chrome\Application\chrome.exe' # the runner has it
      PYTHONUTF8: "1" # for the trial itself, which does not pass it on
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/download-artifact@v5
        with:
          name: escoba-windows
      - run: pip install -c constraints.txt ".[test]"
      - run: python -m tests.launch.windows_trial escoba-windows.zip "$env:RUNNER_TEMP\trial"

  attach:
    if: github.ref_type == 'tag'
    needs: try
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: escoba-windows
      - run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" escoba-windows.zip --clobber
