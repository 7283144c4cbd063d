title: Sandbox rollout (made-up example)
redact: [target]
decisions:
  - id: continue-engineering
    title: Continue engineering
    requires: [sandbox.*, workflow.*, send.*]
    atLeast: partial
  - id: enable-production
    title: Enable production
    requires: [sandbox.*, workflow.*, send.*, staging.*, review.*]
