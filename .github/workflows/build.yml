name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: .ci/run

  download:
    strategy:
      fail-fast: false
      matrix:
        # A Linux download needs a glibc as new as its builder's, so that is an old one.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    env:
      # uv's own Pythons have libraries linked in, whose licences they do not ship.
      UV_PYTHON_DOWNLOADS: never
      UV_PYTHON: "3.12"
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: python -m pip install uv
      - run: uv run --no-dev --group bundle python -m bundle
      - name: Check its commands
        run: python tests/download/commands.py dist
      - name: Play it in a window
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq --no-install-recommends xvfb xdotool openbox wmctrl xclip \
            x11-utils x11-xkb-utils x11-xserver-utils libgl1 libegl1 libgl1-mesa-dri
          uv run python -m tests.download.window dist
      - uses: actions/upload-artifact@v4
        with:
          name: betafite-${{ runner.os }}
          path: |
            dist/*.zip
            dist/*.tar.gz
          if-no-files-found: error
