#!/bin/bash
# Tries the image and the Compose file on a real Docker engine. It needs only docker and curl.
#
# It works on a copy of the sources, under a name and a port of its own, and removes its containers and
# tags. The build cache and the images that it pulled stay.
set -euo pipefail
cd "$(dirname "$0")/../.."

name=min-hp-test-$$
port=${ENGINE_PORT:-18080}
url=http://127.0.0.1:$port
manual=$PWD/docs/operations.md
example='[[-2,-3,3],[-5,-10,1],[10,30,-5]]'
unset COMPOSE_FILE # which would lead roll-out.sh to a deployment of your own
export COMPOSE_PROJECT_NAME=$name PUBLISH=127.0.0.1:$port no_proxy=127.0.0.1

work=$(mktemp -d)
cp -R .dockerignore Dockerfile Makefile api deploy include src "$work"
cd "$work"

compose() {
    docker compose -f deploy/compose.yaml "$@"
}

clean_up() {
    rm -f calling
    docker rm --force "$name" || true
    compose down --timeout 1 --rmi local || true
    docker rmi "$name" "$name-min-hp-previous" || true
    wait
    rm -rf "$work"
}
trap 'clean_up >/dev/null 2>&1' EXIT

step() {
    echo "=== $1 (at $SECONDS s)"
}

expect() {
    [ "$2" = "$3" ] || { echo "FAILED: $1 is '$2', and should be '$3'." >&2 && exit 1; }
}

wait_until() {
    local deadline=$((SECONDS + 300))
    until "$@" >/dev/null 2>&1; do
        [ "$SECONDS" -lt "$deadline" ] || expect "after 300 s, '$*'" false true
        sleep 0.5
    done
}

# Runs a command that the manual prints, but for the names, the port and the number of replicas.
documented() {
    grep -qxF "    $1" "$manual" || expect "'$1' in the manual" missing present
    sh -c "$(sed -E "s/127.0.0.1:8080/127.0.0.1:$port/; s/ min-hp( |$)/ $name\1/
        s/^docker run/& --name $name/; s/min-hp=4/min-hp=2/" <<<"$1")"
}

quietly() {
    "$@" >output 2>&1 || { cat output && false; }
}

answers() {
    curl -sf --max-time 120 "$url/min-hp" -d "$example" | grep -q '"min_hp":7,'
}

status_of_upload() {
    curl -s -o /dev/null -w '%{http_code}\n' --max-time 300 -H Expect: --data-binary @large.json "$@" || true
}

has_metric() {
    curl -sf "$url/metrics" | grep -x "$1"
}

is_healthy() {
    [ "$(docker inspect --format '{{.State.Health.Status}}' "$name")" = healthy ]
}

is_gone() {
    ! docker container inspect "$name"
}

stop() {
    docker stop "$name" >/dev/null
    wait_until is_gone
}

try_the_image() {
    step "the image"
    quietly documented 'docker build -t min-hp .'
    echo "$example" >grid.json
    expect "solve's answer" "$(documented 'docker run --rm -i min-hp solve < grid.json')" \
        '{"min_hp":7,"rows":3,"cols":3}'
    documented 'docker run --rm -p 127.0.0.1:8080:8080 min-hp serve --max-body 1M' 2>/dev/null &
    wait_until answers
    expect "the status past max-body" "$(status_of_upload "$url/min-hp")" 413
    stop
}

try_stopping() {
    step "docker stop during an upload"
    documented 'docker run --rm -p 127.0.0.1:8080:8080 min-hp' 2>/dev/null &
    local server=$! exit_status=0
    wait_until is_healthy
    status_of_upload --limit-rate 50k "$url/min-hp" >status &
    local upload=$!
    wait_until has_metric 'minhp_requests_in_flight 2'
    stop
    wait "$server" || exit_status=$?
    wait "$upload"
    expect "the exit status" "$exit_status" 0
    expect "the upload's status" "$(cat status)" 503
}

try_a_burst() {
    step "300 clients in 128 MiB"
    docker run --detach --name "$name" --memory 128m --memory-swap 128m --read-only --cap-drop ALL \
        -p "127.0.0.1:$port:8080" "$name" >/dev/null
    wait_until answers
    expect "the enforced limit's share" "$(has_metric 'minhp_memory_limit_bytes .*')" \
        "minhp_memory_limit_bytes $((80 << 20))"
    # Each has a query of its own only so that curl repeats the upload.
    status_of_upload --parallel --parallel-immediate --parallel-max 300 --no-progress-meter \
        "$url/min-hp?ignore=n[1-600]" >statuses
    sort statuses | uniq -c
    expect "the requests that got an answer" "$(grep -cx -e 200 -e 503 -e 408 statuses)" 600
    expect "whether any was solved" "$(grep -m 1 -x 200 statuses)" 200
    expect "running, and killed for memory" \
        "$(docker inspect --format '{{.State.Running}} {{.State.OOMKilled}}' "$name")" "true false"
    wait_until answers
    docker rm --force "$name" >/dev/null
}

replicas() {
    compose ps --all --quiet min-hp | sort
}

# Sets roll_out_status and roll_out_seconds. A client keeps calling meanwhile, and must lose no request.
roll_out_with() {
    { cat Dockerfile.released && echo "$1"; } >Dockerfile
    touch calling
    while [ -e calling ]; do
        if answers; then echo right; else echo lost; fi
        sleep 1
    done >calls &
    local client=$! began=$SECONDS
    roll_out_status=0
    documented deploy/roll-out.sh >roll-out.log 2>&1 || roll_out_status=$?
    roll_out_seconds=$((SECONDS - began))
    rm calling
    wait "$client"
    sort calls | uniq -c
    expect "what became of the requests" "$(sort -u calls)" right
}

try_compose() {
    step "Compose"
    cp Dockerfile Dockerfile.released
    quietly documented 'docker compose -f deploy/compose.yaml up --build --detach --scale min-hp=4'
    wait_until answers
    expect "the status of /metrics" "$(curl -s -o /dev/null -w '%{http_code}' "$url/metrics")" 404
    quietly documented 'docker compose -f deploy/compose.yaml restart proxy'
    wait_until answers
}

try_a_good_roll_out() {
    step "a good roll-out"
    roll_out_with 'LABEL build=second'
    [ "$roll_out_status" -eq 0 ] || { cat roll-out.log && exit 1; }
    expect "the number of replicas" "$(replicas | grep -c .)" 2
    expect "their build" "$(replicas | xargs docker inspect --format '{{.Config.Labels.build}}' | sort -u)" second
}

try_a_failed_roll_out() {
    step "a roll-out that crashes at start"
    local before good_seconds=$roll_out_seconds
    before=$(replicas)
    roll_out_with 'CMD ["serve", "--no-such-flag"]'
    expect "its status" "$roll_out_status" 1
    echo "It took $roll_out_seconds s, and the good one $good_seconds s."
    expect "whether it spared the 90 s that it may wait" $((roll_out_seconds < good_seconds + 90)) 1
    expect "why it gave up" "$(grep -c 'were:.*restarted' roll-out.log)" 1
    expect "the cause in its output" "$(grep -m 1 -o 'does not take' roll-out.log)" "does not take"
    quietly compose up --detach
    expect "the replicas after a plain up" "$(replicas)" "$before"
    answers
}

# 4 MB: 1,000 rows of 1,000 rooms.
row=$(printf -- '-10,%.0s' {1..999})
{ printf '[' && for _ in {1..999}; do echo "[$row-10],"; done && echo "[$row-10]]"; } >large.json

try_the_image
try_stopping
try_a_burst
try_compose
try_a_good_roll_out
try_a_failed_roll_out
step "all passed on Docker $(docker version --format '{{.Server.Version}}'), Compose $(docker compose version --short)"
