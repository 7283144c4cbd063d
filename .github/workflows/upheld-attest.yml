name: Upheld attestation

on:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  attest:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@d23441a48e516b6c34aea4fa41551a30e30af803 # v6.1.0
        with:
          persist-credentials: false
      - uses: actions/setup-node@249970729cb0ef3589644e2896645e5dc5ba9c38 # v6.5.0
        with:
          node-version: 24
          package-manager-cache: false
      - name: Install the sandbox
        run: |
          sudo apt-get update -q
          sudo apt-get install -qy bubblewrap
          # Ubuntu's AppArmor otherwise denies the user namespace that bubblewrap needs.
          sudo sysctl -ew kernel.apparmor_restrict_unprivileged_userns=0
      - name: Install Upheld
        working-directory: "."
        run: |
          npm ci && npm link && npm run attest
          sudo env "PATH=$PATH" npm run attest:docker
          # That step requires Docker to hold. The frozen lock does not expect it, so only the site keeps the evidence.
          [ "$GITHUB_EVENT_NAME" = push ] || rm -f .upheld/attestation-docker.json
      - name: Attest
        run: |
          mkdir "$RUNNER_TEMP/attestation"
          upheld attest --sandbox bubblewrap --out "$RUNNER_TEMP/attestation/bundle.json"
      # A bundle with a failed probe is evidence too.
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        with:
          name: attestation
          path: ${{ runner.temp }}/attestation
          if-no-files-found: error
          retention-days: 30
