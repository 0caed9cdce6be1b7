#!/bin/sh
# Installs the Debian packages that the deployment checks use, and those given as arguments.
set -eu

if [ "$(id -u)" -ne 0 ]; then
    echo "make test-deploy must run as root: it uses chroot and network namespaces." >&2
    exit 1
fi
if ! command -v micromamba >/dev/null; then
    echo "make test-deploy gets Compose and Kubernetes from conda-forge with micromamba," \
        "which is not on PATH. Install it and run this again." >&2
    exit 1
fi

had_prometheus=yes
[ -e /etc/init.d/prometheus ] || had_prometheus=
.scripts/need "$@" buildah crun containernetworking-plugins mmdebstrap prometheus iproute2 procps nodejs npm

# Debian starts what it installs, and only promtool is wanted.
if [ -z "$had_prometheus" ]; then
    invoke-rc.d --quiet prometheus stop
    update-rc.d prometheus disable
fi
