#!/bin/sh
# Unpacks Debian packages and all that they depend on into a folder, without installing any.
#
# usage: unpack.sh FOLDER SUITE ARCHITECTURE PACKAGE,...
set -eu
folder=$1
rm -rf "$folder"
mkdir -p "$(dirname "$folder")"
mmdebstrap --quiet --variant=extract --architectures="$3" --include="$4" "$2" "$folder"

# A link to /lib/… would lead out of the folder, to this machine's own library.
find "$folder" -lname '/*' | while read -r link; do
    ln -sfnr "$folder$(readlink "$link")" "$link"
done
