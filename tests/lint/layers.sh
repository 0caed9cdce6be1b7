#!/bin/sh
# Fails if a folder of src/ includes from one above or beside it, or uses another's library, or if
# modules include each other in a circle.
set -eu
cd src
status=0

forbid() {
    pattern=$1
    shift
    if grep -rnE "^#include [\"<]($pattern)" "$@"; then
        status=1
    fi
}

forbid 'base/' solver
forbid 'solver/' base input output job server cli
forbid 'input/' solver base output
forbid 'output/' solver base input
forbid 'job/' solver base input output
forbid 'server/' solver base input output job
forbid 'cli/' solver base input output job server
forbid 'cjson/|zlib' solver base output job server cli
forbid 'cjson/' --include='*.h' input
forbid 'microhttpd' solver base input output job cli server/load server/observe

forbid 'server/(server|process)' server/http
forbid 'server/(server|process|config|http)' server/net
forbid 'server/(server|process|config|http|net)|sys/socket' server/load
forbid 'server/(server|process|config|http|net|load)' server/observe

# A module is a source file with its header, or one of the page's scripts. tsort names any circle.
{
    grep -r '^#include "' . | sed -E 's|^\./(.*)\.[ch]:#include "(.*)\.h".*|\1 \2|'
    grep -E '^(import|\}) .*from "' web/*.js | sed -E 's|:.*"\.(.*)";| web\1|'
} | tsort >/dev/null || status=1
exit $status
