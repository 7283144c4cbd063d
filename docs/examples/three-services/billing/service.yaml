routes:
  - { name: /invoices, tls: 1.3, login: true }
  - { name: /refunds, tls: 1.3, login: true }
  - { name: /bank-callback, tls: 1.3, login: false }
backups: { keepDays: 90 }
cards: { encrypted: true }
onCall: [first-line, second-line]
