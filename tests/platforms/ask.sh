#!/bin/sh
# Starts a server with the given command, asks it for the example, and stops it again.
#
# usage: ask.sh COMMAND...
# The command must make the server pick a free port.
set -eu
log=$(mktemp)
"$@" >"$log" 2>&1 &
server=$!
trap 'kill "$server" 2>/dev/null || true; rm -f "$log"' EXIT
trap 'exit 1' HUP INT TERM

fail() {
    cat "$log" >&2
    echo "FAILED: $1" >&2
    exit 1
}

until port=$(sed -n 's/.*"listening".*"port":\([0-9]*\).*/\1/p' "$log") && [ -n "$port" ]; do
    kill -0 "$server" 2>/dev/null || fail "it ended before it listened"
    sleep 0.1
done

answer=$(curl --silent --max-time 30 --noproxy '*' "http://127.0.0.1:$port/min-hp?path" \
    --data-binary '[[-2,-3,3],[-5,-10,1],[10,30,-5]]') || fail "it did not answer"
case $answer in
'{"min_hp":7,'*'"moves":"RRDD"'*) grep '"listening"' "$log" ;;
*) fail "it answered $answer" ;;
esac
