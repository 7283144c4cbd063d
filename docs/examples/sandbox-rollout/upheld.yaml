title: Sandbox rollout (made-up example)
redact: [target]
approvers: [owner, reviewer]
signOffs:
  - { match: [review.*], by: [reviewer], validDays: 180 }
decisions:
  - id: continue-engineering
    title: Continue engineering
    requires: [sandbox.*, workflow.*, send.*]
    atLeast: partial
  - id: enable-production
    title: Enable production
    requires: [sandbox.*, workflow.*, send.*, staging.*, review.*]
