FROM debian:trixie-slim AS build
RUN apt-get update -qq \
    && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
        make gcc libc6-dev pkg-config libmicrohttpd-dev libcjson-dev zlib1g-dev

WORKDIR /source
COPY Makefile ./
COPY include include
COPY src src
COPY api api

RUN make -j"$(nproc)" build/min-hp

# Debian's libmicrohttpd does not link statically, so the libraries come along, with their licences,
# and the files with which the C library converts UTF-16.
# So do their packages' records and the release's name, which is what vulnerability scanners read.
RUN set -eu; \
    install -D -s build/min-hp /image/usr/local/bin/min-hp; \
    install -D -m 644 -t /image/etc /etc/os-release /etc/debian_version; \
    mkdir -p /image/var/lib/dpkg/status.d; \
    for library in $(ldd build/min-hp | grep -o '/[^ ]*') \
        /usr/lib/*/gconv/UTF-16.so /usr/lib/*/gconv/gconv-modules; do \
        package=$(dpkg -S "$(realpath "$library")" | sed -n '/^diversion/!{s/:.*//p;q}'); \
        install -D "$library" "/image$library"; \
        install -D -m 644 "/usr/share/doc/$package/copyright" "/image/licenses/$package"; \
        dpkg-query --status "$package" >"/image/var/lib/dpkg/status.d/$package"; \
        (cd /image && md5sum "${library#/}") >>"/image/var/lib/dpkg/status.d/$package.md5sums"; \
    done

FROM scratch
LABEL org.opencontainers.image.title="min-hp" \
    org.opencontainers.image.description="The least starting health that gets a knight through a dungeon alive" \
    org.opencontainers.image.version="2.1.0"
# Where the source came from is known only to whoever builds it.
ARG SOURCE REVISION CREATED
LABEL org.opencontainers.image.source="$SOURCE" \
    org.opencontainers.image.revision="$REVISION" \
    org.opencontainers.image.created="$CREATED"
COPY --from=build /image /
# No MINHP_PORT: it would override the PORT that a hosting platform sets.
ENV PATH=/usr/local/bin MINHP_HOST=::
# `docker stop` kills after 10 s, and unfinished requests must have had their 503 by then.
ENV MINHP_DRAIN_TIMEOUT=7
USER 65532:65532
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=5s CMD ["min-hp", "health"]
ENTRYPOINT ["min-hp"]
CMD ["serve"]
