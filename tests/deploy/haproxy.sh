#!/bin/sh
# Runs Debian 13's HAProxy, with its own libraries, from where `make test-deploy` has unpacked it.
set -eu
libraries=$DEPLOY_WORK/haproxy/usr/lib/$(uname -m)-linux-gnu
exec "$libraries"/ld-linux-*.so.? --library-path "$libraries" \
    "$DEPLOY_WORK/haproxy/usr/sbin/haproxy" "$@"
