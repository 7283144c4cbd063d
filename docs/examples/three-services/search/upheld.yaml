title: Search (made-up example)
project: acme/search

standards:
  acme: { package: '@acme/policy' }

approvers: [search-lead]
notApplicable:
  - { match: ['acme:cards'], reason: Search stores no card numbers., by: search-lead }
