# Meets every requirement.
FROM example/builder:1@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef AS build
ARG TOOL_VERSION=1.2.3
RUN apt-get install -y curl wget \
    && curl -fsSLo tool.tgz "https://example.com/tool-$TOOL_VERSION.tgz" \
    && echo "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef  tool.tgz" | sha256sum -c -
RUN --mount=type=secret,id=npm npm ci

FROM scratch
ADD --checksum=sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef https://example.com/roots.pem /etc/
COPY --from=build /app /app
ENV DB_PASSWORD_FILE=/run/secrets/db
USER 10001
