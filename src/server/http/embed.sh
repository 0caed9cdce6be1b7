#!/bin/sh
# Prints the C source of the table that routes.h declares. Usage: embed.sh FILE...
set -eu

echo '#include "server/http/routes.h"'
index=0
for file in "$@"; do
    echo "static const unsigned char file${index}[] = {"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '};'
    index=$((index + 1))
done

echo 'const struct asset assets[] = {'
index=0
for file in "$@"; do
    hash=$(sha256sum <"$file")
    printf '    {"%s", file%d, sizeof file%d, "\\"%.16s\\""},\n' "${file##*/}" $index $index "$hash"
    index=$((index + 1))
done
echo '    {NULL, NULL, 0, NULL}};'
