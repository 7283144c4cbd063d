name: Upheld

on:
  pull_request:
  merge_group:
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  gate:
    # GitHub counts a skipped job as a success, so a merge queue must run it too.
    if: github.event_name != 'push'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@d23441a48e516b6c34aea4fa41551a30e30af803 # v6.1.0
        with:
          persist-credentials: false
          fetch-depth: 0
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
      # Here, install what the checks import or run, and make their evidence and test reports.
      - name: Gate
        env:
          TARGET: ${{ github.base_ref || github.event.merge_group.base_ref }}
        run: upheld check --ci --frozen --base "refs/remotes/origin/${TARGET#refs/heads/}" --sandbox bubblewrap

  site:
    if: github.event_name == 'push'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    outputs:
      written: ${{ steps.build.outputs.written }}
    steps:
      - uses: actions/checkout@d23441a48e516b6c34aea4fa41551a30e30af803 # v6.1.0
        with:
          persist-credentials: false
          fetch-depth: 0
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
      # Here, install what the checks import or run, and make their evidence and test reports.
      # A failing gate fails this job, and its site is still published. An invalid spec (exit 2) is not.
      - name: Build the site
        id: build
        run: |
          status=0
          upheld build --ci --sandbox bubblewrap --out "$RUNNER_TEMP/site" || status=$?
          if [ "$status" != 2 ] && [ -f "$RUNNER_TEMP/site/index.html" ]; then
            echo 'written=true' >> "$GITHUB_OUTPUT"
          fi
          exit "$status"
      - if: ${{ !cancelled() && steps.build.outputs.written == 'true' }}
        uses: actions/upload-pages-artifact@fc324d3547104276b827a68afc52ff2a11cc49c9 # v5.0.0
        with:
          path: ${{ runner.temp }}/site
          # A spec in a dot folder, such as .kiro, has its pages in one.
          include-hidden-files: true

  # The only job that may write, and it runs none of the repository's code.
  publish:
    needs: site
    # A Pages site can be public though its repository is not. To publish one, set the variable UPHELD_PUBLISH to true.
    if: >-
      !cancelled() && needs.site.outputs.written == 'true'
      && (github.event.repository.visibility == 'public' || vars.UPHELD_PUBLISH == 'true')
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@cd2ce8fcbc39b97be8ca5fce6e763baed58fa128 # v5.0.0
