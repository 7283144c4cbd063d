title: Courier
tests: [reports/*.xml]
approvers: [owner]
waivers:
  - { requirement: store.encrypted, by: owner, reason: The disks are replaced in spring, expires: 2099-12-31 }
decisions:
  - { id: pilot, title: Start the pilot, requires: [link.*], enforce: true }
site:
  url: https://courier.example/spec/
