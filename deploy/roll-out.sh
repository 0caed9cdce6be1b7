#!/bin/sh
# Replaces the running replicas of compose.yaml with as many of a new build, and loses no request.
set -eu
COMPOSE_FILE=${COMPOSE_FILE:-$(dirname "$0")/compose.yaml}
export COMPOSE_FILE

fail() {
    echo "$1" >&2
    exit 1
}

new_replicas() {
    docker compose ps --all --quiet min-hp | grep -vxF "$old"
}

health_of_new() {
    new_replicas | xargs -r docker inspect --format '{{.State.Health.Status}}'
}

# Lets the containers on standard input drain, and removes them.
retire() {
    xargs -r docker stop | xargs -r docker rm
}

# Compose would start a stopped replica again, and count it as one of the new ones.
docker compose rm --force min-hp
old=$(docker compose ps --quiet min-hp)
count=$(echo "$old" | wc -l)
[ -n "$old" ] || fail "No replica runs. Start with: docker compose -f $COMPOSE_FILE up --build --detach"
[ "$count" -le 16 ] || fail "HAProxy has 32 places, too few for $count old replicas and as many new."

# Until the new ones are ready, any way out removes them and leaves the old ones serving.
trap 'new_replicas | retire' EXIT
trap 'exit 1' HUP INT TERM

# Compose creates only the replicas that --scale lacks, so it is asked for twice as many. Its --wait
# would also wait for the old ones, which may be unhealthy.
docker compose up --build --detach --no-recreate --scale "min-hp=$((2 * count))" min-hp
for _ in $(seq 90); do
    health_of_new | grep -qx starting || break
    sleep 1
done
if [ "$(health_of_new | grep -cx healthy)" -ne "$count" ]; then
    # A container's log is removed with it.
    new_replicas | xargs -r -n 1 docker logs --tail 20 >&2
    fail "The new replicas did not get ready; their logs are above. The old ones serve on."
fi

trap - EXIT
echo "$old" | retire
