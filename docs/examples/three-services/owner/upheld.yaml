title: Who meets the Acme policy (made-up example)

standards:
  acme: { package: '@acme/policy' }

targets:
  billing:
    title: Billing
    report: reports/billing.json
    project: acme/billing
    url: https://billing.example.com/spec/
    maxAgeDays: 7
  search:
    title: Search
    report: reports/search.json
    project: acme/search
    url: https://search.example.com/spec/
    maxAgeDays: 7
  mailer:
    title: Mailer
    report: reports/mailer.json
    project: acme/mailer
    url: https://mailer.example.com/spec/
    maxAgeDays: 7

annotate:
  - { match: ['acme:*'], targets: [billing], owner: billing-team }
  - { match: ['acme:*'], targets: [search], owner: search-team }
  - { match: ['acme:*'], targets: [mailer], owner: mailer-team }

decisions:
  - { id: audit, title: Invite the auditor, requires: ['acme:*'] }
