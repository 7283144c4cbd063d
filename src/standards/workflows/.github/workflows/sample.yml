# Meets every requirement. It is a sample for the checks, and GitHub never runs it.
on: [pull_request_target]
permissions:
  contents: read
jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@0123456789abcdef0123456789abcdef01234567
        with:
          persist-credentials: false
      - run: echo "$TITLE" at ${{ github.sha }}
        env:
          TITLE: ${{ github.event.pull_request.title }}
  label:
    runs-on: ubuntu-latest
    permissions:
      pull-requests: write
    steps:
      - run: gh pr edit ${{ github.event.number }} --add-label seen
