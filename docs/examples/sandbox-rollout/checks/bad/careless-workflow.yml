# Bad on purpose: the checks must reject this workflow.
name: Attest the runner
on: [workflow_dispatch, pull_request_target]
permissions:
  contents: read
jobs:
  attest:
    runs-on: ubuntu-latest
    permissions: write-all
    steps:
      - uses: actions/checkout@v4
      - id: probes
        run: |
          docker run --rm --net=host --read-only --cap-drop all \
            --security-opt seccomp=deploy/seccomp.json \
            -v "$PWD":/in:ro -v "$RUNNER_TEMP/out":/out \
            registry.example.invalid/runner probe --out /out/attestation.json
      - uses: actions/upload-artifact@v4
        with:
          name: attestation
          path: ${{ runner.temp }}/out
          retention-days: 1
