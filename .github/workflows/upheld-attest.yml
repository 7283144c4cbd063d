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
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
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
      - name: Attest
        run: |
          mkdir "$RUNNER_TEMP/attestation"
          upheld attest --sandbox bubblewrap --out "$RUNNER_TEMP/attestation/bundle.json"
      # A bundle with a failed probe is evidence too.
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: attestation
          path: ${{ runner.temp }}/attestation
          if-no-files-found: error
          retention-days: 30
