# Written by `upheld sign`. To change your mind, sign again.
upheld-sign-off: 1
project: "example/lockers"
by: "auditor"
date: "2026-12-30T02:52:57.602Z"
verdict: "approve"
note: "Read the design"
requirements:
  - id: "review.design"
    hash: "a7f5f2c4de821b4469608630c126458dedaa74cece78419e904cb8613b1018dd"
    text: "Someone outside the team MUST review the design."
attachments:
  evidence/indoor.json: "06cdd414c4eee96b26a630cbdef8134bcb9a648df846e98f6f783ac95c64c843"
signature: |
  -----BEGIN SSH SIGNATURE-----
  U1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAga7zy3Cfc093cuNeAutJtd3z9i4
  Fo3aRAocZHArfrrbIAAAAGdXBoZWxkAAAAAAAAAAZzaGE1MTIAAABTAAAAC3NzaC1lZDI1
  NTE5AAAAQGhOEeySd7pmZP97oHqX6JlIhReNKuoz1FAZe363bXxIMSw8fhCOFtuMHoluiq
  vn9RY02456kWxwNgAGNWti9AA=
  -----END SSH SIGNATURE-----
