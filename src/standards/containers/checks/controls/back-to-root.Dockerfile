# Looks careful, and is not.
FROM example/base@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef
USER app
ARG NPM_TOKEN
ADD https://example.com/tool.tar.gz /opt/
USER 0:0
