title: Parcel lockers
project: example/lockers
signers: upheld.signers
approvers: [owner, auditor]
tests: [reports/*.xml]
targets:
  indoor: { checks: [checks/locker.check.ts], params: { model: indoor } }
  outdoor: { checks: [checks/locker.check.ts], params: { model: outdoor } }
signOffs:
  - { match: [review.design], by: [auditor] }
site:
  url: https://lockers.example/spec/
standards:
  locker:
    spec: [ 'text/**/*.{adoc,asciidoc,md,markdown}' ]
    clauses: { split: keyword }
notApplicable:
  - { match: ['locker:cooling'], targets: [outdoor], reason: It holds no food., by: owner }
  - { match: ['locker:braille'], reason: It has no keys., by: owner }
waivers:
  - { requirement: parcel.camera, by: owner, reason: Cameras come in spring, expires: 2099-12-31 }
decisions:
  - { id: pilot, title: Start the pilot, requires: ['locker:*', review.design], enforce: true }
  - { id: outdoor, title: Ship the outdoor model, requires: ['parcel.*'], targets: [outdoor] }
