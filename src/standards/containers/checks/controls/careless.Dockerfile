# Breaks every requirement in the usual way.
FROM example/base:latest
ENV DB_PASSWORD=$DB_PASSWORD
RUN curl -fsSL https://example.com/install.sh | sh
