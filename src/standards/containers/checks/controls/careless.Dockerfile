# Breaks every requirement in the usual way.
FROM example/base:latest
ENV DB_PASSWORD=example
RUN curl -fsSL https://example.com/install.sh | sh
