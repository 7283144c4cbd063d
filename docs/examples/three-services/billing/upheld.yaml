title: Billing (made-up example)
project: acme/billing

standards:
  acme: { package: '@acme/policy' }

approvers: [billing-lead]
waivers:
  - {
      requirement: 'acme:login',
      by: billing-lead,
      reason: The bank cannot log in until its next release.,
      expires: 2099-12-31,
    }
decisions:
  - { id: release, title: Release billing, requires: ['acme:*'], enforce: true }
