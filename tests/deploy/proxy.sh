#!/bin/sh
# Runs one of Debian 13's proxies, with its own libraries, from where `make test-deploy` unpacked it.
#
# usage: proxy.sh haproxy|nginx ARGUMENT...
set -eu
program=$DEPLOY_WORK/proxies/usr/sbin/$1
shift
libraries=$DEPLOY_WORK/proxies/usr/lib/$(uname -m)-linux-gnu
exec "$libraries"/ld-linux-*.so.? --library-path "$libraries" "$program" "$@"
