title: Mailer (made-up example)
project: acme/mailer

standards:
  acme: { package: '@acme/policy' }
