routes:
  - { name: /send, tls: 1.3, login: true }
backups: { keepDays: 30 }
cards: { encrypted: true }
onCall: [first-line, second-line]
