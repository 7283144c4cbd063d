title: Acme service policy (made-up example)

params:
  keepDays: { type: integer, minimum: 1, default: 14 }
