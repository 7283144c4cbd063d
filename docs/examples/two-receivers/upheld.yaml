title: Two webhook receivers (made-up example)
approvers: [product-owner]

standards:
  hooks:
    spec: ['text/**/*.{adoc,asciidoc,md,markdown}']
    conventions: [{ table: { text: Requirement, tags: [Level] } }]
    clauses: { split: keyword }

targets:
  gateway: { title: Gateway, checks: [checks/suite.check.ts, checks/gateway.check.ts], params: { receiver: gateway } }
  edge: { title: Edge function, checks: [checks/suite.check.ts], params: { receiver: edge } }

annotate:
  - { match: ['hooks:1.*'], owner: security }
  - { match: ['hooks:2.*'], owner: platform }
  - match: ['hooks:3.1']
    owner: operations
    gap: No rotation has been rehearsed yet.
    action: Rehearse one on staging, and keep the log

notApplicable:
  - { match: ['hooks:* tag=level-3'], reason: No regulator oversees these receivers., by: product-owner }
  - { match: ['hooks:2.2'], targets: [edge], reason: The edge function keeps no state., by: product-owner }
  - { match: ['hooks:2.3'], targets: [gateway], reason: The gateway keeps state., by: product-owner }

decisions:
  - { id: ship-gateway, title: Ship the gateway at level 1, requires: ['hooks:* tag=level-1'], targets: [gateway] }
  - { id: ship-edge, title: Ship the edge function at level 1, requires: ['hooks:* tag=level-1'], targets: [edge] }
  - { id: payments, title: Take payments through the gateway, requires: ['hooks:*'], targets: [gateway] }
