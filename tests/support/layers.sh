#!/bin/sh
# Fails if a folder of src/ includes from one above or beside it, or uses another's library.
set -eu
status=0

forbid() {
    pattern=$1
    shift
    if (cd src && grep -rnE "^#include [\"<]($pattern)" "$@"); then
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
forbid 'cjson/|libdeflate|zlib' solver base output job server cli
forbid 'microhttpd' solver base input output job cli
exit $status
