FROM python:3.12-slim AS build
COPY pyproject.toml README.md LICENSE /source/
COPY bot /source/bot
COPY grammar /source/grammar
RUN python -m venv --without-pip /opt/kampfrunde \
    && pip --python /opt/kampfrunde/bin/python install --no-cache-dir /source

FROM python:3.12-slim
COPY --from=build /opt/kampfrunde /opt/kampfrunde
RUN useradd --uid 10001 --no-create-home kampfrunde \
    && install --directory --owner kampfrunde /data
ENV PATH=/opt/kampfrunde/bin:$PATH \
    KAMPFRUNDE_DB=/data/kampfrunde.db
USER kampfrunde
WORKDIR /data
VOLUME /data
ENTRYPOINT ["kampfrunde"]
CMD ["serve"]
