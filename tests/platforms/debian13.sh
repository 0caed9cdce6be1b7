#!/bin/sh
# Runs the README's two commands as a newcomer would, in a fresh Debian 13 that has only make.
#
# usage: debian13.sh ROOT_TARBALL SOURCE_TARBALL
# Run it in mount and process namespaces of its own, so that nothing it mounts or starts outlives it.
set -eu
root=$(mktemp -d)
trap 'umount --lazy "$root/proc" "$root/dev/pts"; rm -rf --one-file-system "$root"' EXIT
trap 'exit 1' HUP INT TERM

chmod 755 "$root"
tar -xf "$1" -C "$root"
mkdir "$root/source"
tar -xzf "$2" -C "$root/source" --strip-components 1
mount -t proc proc "$root/proc"
mount -t devpts -o newinstance,ptmxmode=666 devpts "$root/dev/pts"

# A user's make has none of the calling one's variables.
unset MAKEFLAGS MFLAGS MAKELEVEL BUILD CC CPPFLAGS CFLAGS LDFLAGS PKG_CONFIG WERROR TMPDIR
export LC_ALL=C.UTF-8

chroot "$root" sh -c 'apt-get update -qq && apt-get install -y -qq --no-install-recommends make' \
    >/dev/null
tests/platforms/ask.sh chroot "$root" make -C /source run ARGS='--port 0'
chroot "$root" make --silent -C /source test
