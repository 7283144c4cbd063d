ARG WHO=app
FROM base:1 AS prepared
ARG WHO
USER $WHO

FROM prepared
RUN <<END
USER root
END
