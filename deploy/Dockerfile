# From the repository's root: docker build -f deploy/Dockerfile -t hiptrix .
# Both stages are Debian 13, because the program needs a glibc as new as the one it was built with.
ARG BUILD_IMAGE=docker.io/library/rust:1.95-trixie
ARG RUN_IMAGE=gcr.io/distroless/cc-debian13:nonroot
ARG GRPCURL_IMAGE=docker.io/fullstorydev/grpcurl:v1.9.3

FROM $BUILD_IMAGE AS build
WORKDIR /source
COPY . .
RUN cargo build --release --locked --bin hiptrix && mkdir /data

# For the coordinator's probes: Kubernetes' own gRPC probe does not speak TLS.
FROM $GRPCURL_IMAGE AS grpcurl

FROM $RUN_IMAGE
COPY --from=grpcurl /bin/grpcurl /usr/local/bin/
COPY --from=build /source/target/release/hiptrix /usr/local/bin/
# Docker gives a new volume the owner of the directory that it covers.
COPY --from=build --chown=65532:65532 /data /data
COPY --from=build --chown=65532:65532 /data /store
USER 65532:65532
WORKDIR /data
ENTRYPOINT ["hiptrix"]
