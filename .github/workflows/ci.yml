name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    env:
      ESCOBA_CHROMIUM: google-chrome # the runner has it
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v5
        with:
          node-version: "22"
      - run: bash .ci/run

  laptops:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-2025, macos-15]
        python: ["3.11", "3.x"] # the oldest, and what a new download gives
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          check-latest: true
      - run: python start.py --version
      - run: python start.py --test tests/test_start.py tests/files/test_disk.py tests/classroom tests/room
        env:
          PYTHONUTF8: "1" # for the tests' own files
