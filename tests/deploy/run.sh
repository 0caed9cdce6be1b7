#!/bin/sh
# Runs each file of tests in namespaces of its own. With loopback as the only network, the shipped
# ports and addresses are free and nothing can be sent elsewhere; no process outlives its file.
#
# usage: run.sh WORK_FOLDER NAME...
set -eu
export DEPLOY_WORK="$1"
export PATH="$DEPLOY_WORK/tools/bin:$PATH"
shift

status=0
for name in "$@"; do
    # shellcheck disable=SC2016 # $1 is the inner shell's
    unshare --net --pid --kill-child --mount-proc \
        sh -c 'ip link set lo up && timeout -v --foreground 300 node --test-reporter=spec "$1"' \
        sh "tests/deploy/$name.test.js" || status=1
done
exit $status
