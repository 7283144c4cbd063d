import type { Installation } from './installation.ts';

export interface WorkflowOptions {
  /** The root's path inside its git repository, ending in a slash; empty at the top. */
  repositoryPrefix: string;
  mainBranch: string;
  /** Absent when the project does not depend on Upheld. */
  installation?: Installation;
}

/** A YAML scalar; JSON's quoting is valid there. */
const scalar = (text: string) => (/^[a-z][\w/-]{3,}$/i.test(text) ? text : JSON.stringify(text));

// The name "upheld" on npm is not this project's, so no workflow fetches it by name.
const FROM_SOURCE = `      - name: Install Upheld
        env:
          # A git URL that ends in #COMMIT, or a tarball from "npm pack". Set the variable, or write the value here.
          UPHELD_SOURCE: \${{ vars.UPHELD_SOURCE }}
        run: |
          case "$UPHELD_SOURCE" in
            '' | upheld | upheld@*)
              echo '::error::Set the repository variable UPHELD_SOURCE to a git URL or a tarball of Upheld.'
              exit 1 ;;
          esac
          npm install --prefix "$RUNNER_TEMP/upheld" --allow-git=root --allow-remote=root --no-audit --no-fund "$UPHELD_SOURCE"
          echo "$RUNNER_TEMP/upheld/node_modules/.bin" >> "$GITHUB_PATH"`;

const addToPath = (folder: string) => `echo "$PWD/${folder.replace(/["$`\\]/g, '\\$&')}" >> "$GITHUB_PATH"`;

const fromProject = ({ folder, command, binFolders }: Installation) => `      - name: Install Upheld
        working-directory: ${scalar(folder)}
        run: |
          ${[...command.split('\n'), ...binFolders.map(addToPath)].join('\n          ')}`;

const setUp = (
  { installation }: WorkflowOptions,
  withHistory: boolean,
) => `      - uses: actions/checkout@d23441a48e516b6c34aea4fa41551a30e30af803 # v6.1.0
        with:
          persist-credentials: false${withHistory ? '\n          fetch-depth: 0' : ''}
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
${installation ? fromProject(installation) : FROM_SOURCE}`;

const PREPARE = '      # Here, install what the checks import or run, and make their evidence and test reports.';

const inRoot = ({ repositoryPrefix }: WorkflowOptions) =>
  repositoryPrefix && `\ndefaults:\n  run:\n    working-directory: ${scalar(repositoryPrefix)}\n`;

const gate = (options: WorkflowOptions) => `name: Upheld

on:
  pull_request:
  merge_group:
  push:
    branches: [${scalar(options.mainBranch)}]

permissions:
  contents: read

concurrency:
  group: \${{ github.workflow }}-\${{ github.ref }}
  cancel-in-progress: \${{ github.event_name == 'pull_request' }}
${inRoot(options)}
jobs:
  gate:
    # GitHub counts a skipped job as a success, so a merge queue must run it too.
    if: github.event_name != 'push'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
${setUp(options, true)}
${PREPARE}
      - name: Gate
        env:
          TARGET: \${{ github.base_ref || github.event.merge_group.base_ref }}
        run: upheld check --ci --frozen --base "refs/remotes/origin/\${TARGET#refs/heads/}" --sandbox bubblewrap

  site:
    if: github.event_name == 'push'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    outputs:
      written: \${{ steps.build.outputs.written }}
    steps:
${setUp(options, true)}
${PREPARE}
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
      - if: \${{ !cancelled() && steps.build.outputs.written == 'true' }}
        uses: actions/upload-pages-artifact@fc324d3547104276b827a68afc52ff2a11cc49c9 # v5.0.0
        with:
          path: \${{ runner.temp }}/site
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
      url: \${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@cd2ce8fcbc39b97be8ca5fce6e763baed58fa128 # v5.0.0
`;

const attestation = (options: WorkflowOptions) => `name: Upheld attestation

on:
  workflow_dispatch:

permissions:
  contents: read
${inRoot(options)}
jobs:
  attest:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
${setUp(options, false)}
      - name: Attest
        run: |
          mkdir "$RUNNER_TEMP/attestation"
          upheld attest --sandbox bubblewrap --out "$RUNNER_TEMP/attestation/bundle.json"
      # A bundle with a failed probe is evidence too.
      - if: \${{ !cancelled() }}
        uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        with:
          name: attestation
          path: \${{ runner.temp }}/attestation
          if-no-files-found: error
          retention-days: 30
`;

/** By path from the top of the repository. */
export const githubWorkflows = (options: WorkflowOptions): Record<string, string> => ({
  '.github/workflows/upheld.yml': gate(options),
  '.github/workflows/upheld-attest.yml': attestation(options),
});
