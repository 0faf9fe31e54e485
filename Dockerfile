FROM --platform=$BUILDPLATFORM golang:1.26 AS build
WORKDIR /src
COPY . .
ARG TARGETARCH
RUN --mount=type=cache,target=/go/pkg/mod --mount=type=cache,target=/root/.cache/go-build \
    scripts/package "linux/$TARGETARCH" /package && mkdir /data

# Alpine brings the root certificates, and a wget for the health check.
FROM alpine:3.22
COPY --from=build /package/countersign /usr/local/bin/
COPY --from=build /package/LICENSE /package/THIRD-PARTY-LICENSES.md /usr/share/licenses/countersign/
COPY --from=build --chown=65532:65532 /data /data
USER 65532:65532
ENV COUNTERSIGN_LISTEN=:8080 COUNTERSIGN_DATA=/data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=1m \
    CMD ["wget", "-q", "-Y", "off", "-O", "/dev/null", "http://127.0.0.1:8080/readyz"]
ENTRYPOINT ["countersign"]
CMD ["serve"]
