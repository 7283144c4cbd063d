# Made up for this example.
name: Attest the runner
on: workflow_dispatch
permissions:
  contents: read
jobs:
  attest:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - id: probes
        run: |
          docker run --rm --net=none --read-only --cap-drop all \
            --security-opt seccomp=deploy/seccomp.json \
            -v "$PWD":/in:ro -v "$RUNNER_TEMP/out":/out \
            registry.example.invalid/runner probe --out /out/attestation.json
      - uses: actions/upload-artifact@v4
        with:
          name: attestation
          path: ${{ runner.temp }}/out
          retention-days: 30
