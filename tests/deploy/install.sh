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

new_daemons=
for daemon in haproxy prometheus; do
    [ -e "/etc/init.d/$daemon" ] || new_daemons="$new_daemons $daemon"
done

.scripts/need "$@" buildah crun containernetworking-plugins mmdebstrap haproxy prometheus \
    iproute2 nodejs npm

# Debian starts what it installs, and only the programs are wanted.
for daemon in $new_daemons; do
    invoke-rc.d --quiet "$daemon" stop
    update-rc.d "$daemon" disable
done
