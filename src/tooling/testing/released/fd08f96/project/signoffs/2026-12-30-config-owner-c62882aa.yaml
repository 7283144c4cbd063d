# Written by `upheld sign`. To change your mind, sign again.
upheld-sign-off: 1
project: "example/lockers"
by: "owner"
date: "2026-12-30T02:52:56.863Z"
waivers:
  - requirement: "parcel.camera"
    reason: "Cameras come in spring"
    expires: "2099-12-31"
    hash: "4305036e33ff1a1ed1c2a965d99d0a51a197a9d7f342d483c8eadab970eb25ee"
notApplicable:
  - match:
      - "locker:cooling"
    reason: "It holds no food."
    targets:
      - "outdoor"
    requirements:
      locker:cooling: "36c9a5ba5c1b8f03f41434dabc40b18f63746666a39cc1568070ff5ccc3eb26b"
  - match:
      - "locker:braille"
    reason: "It has no keys."
    requirements:
      locker:braille: "2eb9fc219b48ae9736204562bc4d00fa9803f86dbca2b16fc9682971ec8bde88"
signature: |
  -----BEGIN SSH SIGNATURE-----
  U1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAgmOLbpHgBS+SMOWdvFOlW+jvDT9
  UvItwYorZjabuiBpwAAAAGdXBoZWxkAAAAAAAAAAZzaGE1MTIAAABTAAAAC3NzaC1lZDI1
  NTE5AAAAQNBaNckz9Runv/orF7VR8FEnASu2MfgaIfX9MV3ZQWGdawt82KpBX0BhS7eLuO
  JbwOXqqjjdLQI9EWpsszEM+Aw=
  -----END SSH SIGNATURE-----
