routes:
  - { name: /query, tls: 1.2, login: true }
  - { name: /suggest, tls: 1.3, login: true }
backups: { keepDays: 14 }
