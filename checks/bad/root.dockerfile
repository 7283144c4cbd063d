# A negative control: the last stage starts afresh, and ends as root.
FROM base:1 AS prepared
USER app

FROM scratch
