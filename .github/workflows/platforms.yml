name: Platforms

on:
  pull_request:
  merge_group:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  pack:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
          package-manager-cache: false
      - run: npm ci && npm pack --ignore-scripts
      - uses: actions/upload-artifact@v7
        with:
          name: package
          path: upheld-*.tgz
          if-no-files-found: error
          retention-days: 1

  use:
    needs: pack
    # GitHub counts a skipped job as a success, so this one must run, and fail, when packing failed.
    if: ${{ !cancelled() }}
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
        node: [20, 24]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: ${{ matrix.node }}
          package-manager-cache: false
      - uses: actions/download-artifact@v8
        with:
          name: package
      - run: .ci/try-package upheld-*.tgz
        shell: bash
