#!/bin/sh
# Holds the program on emulated processors to its portable kernel on the real one.
#
# usage: x86.sh PROGRAM
set -eu
program=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
unset MINHP_KERNEL

fail() {
    echo "$cpu: $1" >&2
    grep -v "TCG doesn't support" "$work/errors" >&2
    exit 1
}

# Rows of many vectors, with cells of every length, and mostly harm, so that each one matters.
write_rows() {
    awk -v format="$1" 'BEGIN {
        srand(174)
        for (row = 0; row < 67; row++)
            for (col = 0; col < 131; col++)
                printf format "%s", int((rand() - 0.8) * 10 ^ int(1 + rand() * (row % 9 + 1))),
                    col < 130 ? "," : "\n"
    }'
}

as_json() {
    printf '[%s]' "$(sed 's/.*/[&]/' | paste -sd,)"
}

emulate() {
    qemu-x86_64 -cpu "$cpu" "$program" solve "$@" >"$work/got" 2>"$work/errors"
}

check_answers() {
    for grid in "$work"/grid*; do
        for option in --format=json --path --table; do
            MINHP_KERNEL=portable "$program" solve "$option" "$grid" >"$work/wanted"
            emulate "$option" "$grid" || fail "solve $option ${grid##*/} failed"
            cmp -s "$work/got" "$work/wanted" || fail "solve $option ${grid##*/} is wrong"
        done
    done
}

# The program takes the first kernel that it may, and refuses to be told one that it may not.
chosen_kernel() {
    if (export MINHP_KERNEL=avx2 && emulate "$work/grid.json"); then
        echo avx2
    elif grep -q MINHP_KERNEL "$work/errors"; then
        echo portable
    else
        fail "it neither ran nor refused the avx2 kernel"
    fi
}

check() {
    cpu=$1
    kernel=$(chosen_kernel)
    [ "$2" = either ] || [ "$2" = "$kernel" ] || fail "the kernel is $kernel, not $2"
    check_answers
    echo "$cpu: right answers from the $kernel kernel"
}

write_rows %d >"$work/grid.csv"
write_rows %d | as_json >"$work/grid.json"
write_rows %d.0 | as_json >"$work/grid-floats.json"

# With every feature, to show that the emulator can run the vector kernel at all.
check Haswell avx2
check Haswell,-popcnt portable
# Without ABM, LZCNT does not fault but runs as BSR, so only the answers can show its use.
check Haswell,-abm either
check Haswell,-bmi2 portable
check Nehalem portable
