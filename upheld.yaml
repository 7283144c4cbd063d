title: Upheld
docs: ['docs/**/*.md', '!docs/examples/**']

decisions:
  # It leaves out the known gaps that the README names, and checks.sandbox, which one of them keeps partial.
  - id: release
    title: Release Upheld
    requires: ['*', '!sandbox.sprite', '!workflows.hosted', '!checks.sandbox']
