# The server and its page. From the project's root: docker build -f packaging/Dockerfile -t myriad-server .
FROM debian:12-slim AS build
WORKDIR /myriad
COPY . .
RUN tools/package server && tools/package web

FROM debian:12-slim
COPY --from=build /myriad/build/server/packages/myriad-server_*.deb /myriad/build/web/packages/myriad-web_*.deb /tmp/
RUN apt-get update \
    && apt-get install -y --no-install-recommends /tmp/*.deb \
    && rm -r /tmp/*.deb /var/lib/apt/lists/* \
    && install -d -o 10001 -g 10001 /var/lib/myriad
USER 10001:10001
ENV XDG_CONFIG_HOME=/var/lib XDG_DATA_HOME=/var/lib XDG_STATE_HOME=/var/lib MYRIAD_WEB_PORT=27450
VOLUME /var/lib/myriad
EXPOSE 27450/udp 27450/tcp
ENTRYPOINT ["myriad-server"]
