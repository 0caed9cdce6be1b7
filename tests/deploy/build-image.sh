#!/bin/sh
# Builds the Dockerfile without an engine or a registry.
#
# usage: build-image.sh BASE_TAR FOLDER
# BASE_TAR stands in for the image in FROM. FOLDER gets the result: its files in root/ and its
# configuration in image.json.
set -eu
base=$1
folder=$2

scratch=$(mktemp -d)
trap 'rm -rf --one-file-system "$scratch"' EXIT
trap 'exit 1' HUP INT TERM

# Storage of its own, with the one driver that mounts nothing.
buildah() {
    TMPDIR=$scratch command buildah --root "$scratch/storage" --runroot "$scratch/run" \
        --storage-driver vfs "$@"
}

builder=$(buildah from scratch)
buildah add --quiet "$builder" "$base" / >/dev/null
buildah commit --quiet --rm "$builder" "$(awk '$1 == "FROM" { print $2; exit }' Dockerfile)" >/dev/null

if ! buildah build --isolation chroot --pull-never --format docker --tag min-hp \
    --build-arg SOURCE=https://example.com/min-hp --build-arg REVISION=0123abc .  >"$scratch/log" 2>&1; then
    cat "$scratch/log" >&2
    exit 1
fi

rm -rf "$folder"
mkdir -p "$folder"
cp -a "$(buildah mount "$(buildah from --pull-never min-hp)")" "$folder/root"
buildah inspect --type image min-hp >"$folder/image.json"
