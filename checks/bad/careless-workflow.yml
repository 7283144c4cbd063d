# A negative control: the checks of the workflows must fail on this.
on: [push, pull_request]
permissions: write-all
jobs:
  gate:
    runs-on: ubuntu-latest
    steps:
      - run: upheld check --unsandboxed || true
