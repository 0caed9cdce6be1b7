#!/bin/sh
# Replaces the running replicas of compose.yaml with as many of a new build, and loses no request.
set -eu
COMPOSE_FILE=${COMPOSE_FILE:-$(dirname "$0")/compose.yaml}
export COMPOSE_FILE

# Compose would start a stopped replica again, and count it as one of the new ones.
docker compose rm --force min-hp
old=$(docker compose ps --quiet min-hp)
if [ -z "$old" ]; then
    echo "No replica runs, so there is nothing to replace. Use: docker compose up" >&2
    exit 1
fi
count=$(echo "$old" | wc -l)

# Compose creates only the replicas that --scale lacks, so it is asked for twice as many.
if ! docker compose up --build --wait --no-recreate --scale "min-hp=$((2 * count))" min-hp; then
    echo "The new replicas did not get ready. They are removed, and the old ones serve on." >&2
    docker compose ps --all --quiet min-hp | grep -vxF "$old" | xargs -r docker rm --force
    exit 1
fi
echo "$old" | xargs docker stop
echo "$old" | xargs docker rm
