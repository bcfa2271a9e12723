# From the repository's root: docker build -f deploy/Dockerfile -t hiptrix .
# Both stages are Debian 13, because the program needs a glibc as new as the one it was built with.
FROM rust:1.95-trixie AS build
WORKDIR /source
COPY . .
RUN cargo build --release --locked --bin hiptrix && mkdir /data

# For the coordinator's probes: Kubernetes' own gRPC probe does not speak TLS.
FROM fullstorydev/grpcurl:v1.9.3 AS grpcurl

FROM gcr.io/distroless/cc-debian13:nonroot
COPY --from=grpcurl /bin/grpcurl /usr/local/bin/
COPY --from=build /source/target/release/hiptrix /usr/local/bin/
# Docker gives a new volume the owner of the directory that it covers.
COPY --from=build --chown=65532:65532 /data /data
COPY --from=build --chown=65532:65532 /data /store
USER 65532:65532
WORKDIR /data
ENTRYPOINT ["hiptrix"]
