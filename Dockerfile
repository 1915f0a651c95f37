# Holmgang on Debian 12, for macOS and Windows:
#
#   docker build -t holmgang .
#   docker run --rm -it -v "${PWD}:/data" holmgang match paintbol heuristic basic
#   docker run --rm -it -v "${PWD}:/data" -p 127.0.0.1:8737:8737 holmgang
#
# The last serves the browser app, and prints the address to open. Without the 127.0.0.1, Docker would offer the port
# to the whole network.
FROM debian:12 AS packages
COPY packages.txt /tmp/
# These stay in the image, because agents in Python, JavaScript and C++ need them.
RUN apt-get update \
 && awk '$1 ~ /^(build|python|node)$/ { $1 = ""; print }' /tmp/packages.txt >/tmp/wanted \
 && DEBIAN_FRONTEND=noninteractive xargs -a /tmp/wanted apt-get install -y --no-install-recommends ca-certificates tini \
 && rm -rf /var/lib/apt/lists/* /tmp/packages.txt /tmp/wanted \
 && useradd --create-home --shell /bin/bash player
ENV LANG=C.UTF-8

# For .devcontainer, where ./run installs the rest when it is needed.
FROM packages AS development
RUN apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends git sudo \
 && rm -rf /var/lib/apt/lists/* \
 && echo 'player ALL=(ALL) NOPASSWD: ALL' >/etc/sudoers.d/player
USER player

FROM packages AS build
COPY . /src
RUN bash /src/run --version && cmake --install /src/build/release --prefix /opt/holmgang

FROM packages
COPY --from=build /opt/holmgang /usr/local
RUN install -d -o player -g player /data
USER player
WORKDIR /data
# So that saves and replays outlive the container.
ENV XDG_DATA_HOME=/data
EXPOSE 8737
ENTRYPOINT ["tini", "--", "holmgang"]
# A published port does not lead to the container's own loopback.
CMD ["serve", "--host", "0.0.0.0"]
