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

# A replica that crashes is started again, and would be "starting" for ever.
health_of_new() {
    echo "$new" | xargs -r docker inspect \
        --format '{{if .RestartCount}}restarted{{else}}{{.State.Health.Status}}{{end}}'
}

# Lets the containers in the list drain, and removes them.
retire() {
    echo "$1" | xargs -r docker stop >/dev/null && echo "$1" | xargs -r docker rm
}

move_kept_image_to() {
    docker tag "$tag-kept" "$1" && docker rmi "$tag-kept" >/dev/null
}

# Compose would start a stopped replica again, and count it as one of the new ones.
docker compose rm --force min-hp
old=$(docker compose ps --quiet min-hp)
count=$(echo "$old" | wc -l)
[ -n "$old" ] || fail "No replica runs. Start with: docker compose -f $COMPOSE_FILE up --build --detach"
[ "$count" -le 16 ] || fail "HAProxy has 32 places, too few for $count old replicas and as many new."

# The build takes over the service's tag, so the running image is kept under another.
replica=$(echo "$old" | head -n 1)
tag=$(docker inspect --format '{{.Config.Image}}' "$replica")
docker tag "$(docker inspect --format '{{.Image}}' "$replica")" "$tag-kept"

# Until the new ones are ready, any way out leaves the old ones serving. The tag goes back too, or
# the next `docker compose up` would replace them with the bad build.
trap 'move_kept_image_to "$tag" || true; retire "$(new_replicas)"' EXIT
trap 'exit 1' HUP INT TERM

# Compose creates only the replicas that --scale lacks, so it is asked for twice as many. Its --wait
# would also wait for the old ones, which may be unhealthy.
docker compose up --build --detach --no-recreate --scale "min-hp=$((2 * count))" min-hp
new=$(new_replicas)
for _ in $(seq 90); do
    health=$(health_of_new)
    if ! echo "$health" | grep -qx starting || echo "$health" | grep -qvx -e starting -e healthy; then
        break
    fi
    sleep 1
done
if [ "$(echo "$health" | grep -cx healthy)" -ne "$count" ]; then
    # They are stopped first, since Docker answers slowly about a container that keeps restarting.
    echo "$new" | xargs -r docker stop >/dev/null
    echo "$new" | xargs -r -n 1 docker logs --tail 20 >&2 || true
    fail "The new replicas were: $(echo "$health" | xargs). Their logs are above. The old ones serve on."
fi

trap - EXIT
retire "$old"
move_kept_image_to "$tag-previous"
