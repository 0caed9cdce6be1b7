#!/bin/sh
# Installs as a user would, from the source tarball and from a clone of the last commit, and uses
# what was installed. Everything happens in a temporary folder.
#
# usage: run.sh TARBALL
set -eu

tarball=$(realpath "$1")
checkout=$(realpath "$(dirname "$0")/../..")
version=$(basename "$tarball" .tar.gz)
version=${version#min-hp-}
soname=libminhp.so.1 # whatever the version, so that programs built earlier still run

# A user's make has none of the calling one's variables.
unset MAKEFLAGS MFLAGS MAKELEVEL BUILD CPPFLAGS CFLAGS LDFLAGS
unset DESTDIR PREFIX BINDIR LIBDIR INCLUDEDIR

work=$(mktemp -d)
server=
trap '[ -z "$server" ] || kill "$server" 2>/dev/null || true; rm -rf "$work"' EXIT
trap 'exit 1' HUP INT TERM
cd "$work"

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# usage: expect WHAT ACTUAL EXPECTED
expect() {
    [ "$2" = "$3" ] || fail "$(printf '%s: got\n%s\ninstead of\n%s' "$1" "$2" "$3")"
    echo "  ok: $1"
}

make_in() {
    make -j"$(nproc)" -C "$@" >make.log 2>&1 || fail "make -C $*: $(cat make.log)"
}

files_under() {
    (cd "$1" && find . ! -type d | LC_ALL=C sort)
}

# usage: expected_files FOLDER
expected_files() {
    for file in bin/min-hp include/minhp.h lib/libminhp.a lib/libminhp.so "lib/$soname" \
        "lib/libminhp.so.$version" lib/pkgconfig/minhp.pc; do
        echo "$1/$file"
    done
}

# usage: documented SOURCE LANGUAGE
documented() {
    sed -n '/^## An example$/,/^## /p' "$1/docs/library.md" |
        awk -v start="\`\`\`$2" '/^```/ { inside = $0 == start; next } inside'
}

# usage: dynamic_entry FILE TAG
dynamic_entry() {
    LC_ALL=C readelf -d "$1" | sed -n "s/.*($2).*\[\(libminhp.*\)\]/\1/p"
}

global_names() {
    nm --defined-only --extern-only "$@" | awk 'NF == 3 { print $3 }' | LC_ALL=C sort
}

check_serving() {
    rm -f log
    mkfifo log
    "$prefix/bin/min-hp" serve --host 127.0.0.1 --port 0 2>log &
    server=$!
    exec 3<log
    read -r line <&3 || fail "the installed server said nothing"
    port=$(echo "$line" | sed -n 's/.*"port":\([0-9]*\).*/\1/p')
    [ -n "$port" ] || fail "the installed server said: $line"
    answer=$(curl -sS --noproxy '*' --max-time 30 "http://127.0.0.1:$port/min-hp" \
        -d '[[-2,-3,3],[-5,-10,1],[10,30,-5]]')
    kill "$server"
    wait "$server" || fail "the installed server did not stop cleanly"
    server=
    exec 3<&-
    expect "the program serves" "$answer" '{"min_hp":7,"rows":3,"cols":3}'
}

check_libraries() {
    shared=$prefix/lib/libminhp.so
    expect "the soname" "$(dynamic_entry "$shared" SONAME)" "$soname"
    declared=$(sed -n 's/^MINHP_API .*\(minhp_[a-z_]*\)(.*/\1/p' "$prefix/include/minhp.h")
    expect "the shared library exports the header's functions" \
        "$(global_names --dynamic "$shared")" "$(echo "$declared" | LC_ALL=C sort)"
    expect "the static library's names all begin with minhp_" \
        "$(global_names "$prefix/lib/libminhp.a" | cut -c1-6 | uniq)" minhp_
}

check_example() (
    export PKG_CONFIG_PATH="$prefix/lib/pkgconfig" LD_LIBRARY_PATH="$prefix/lib"
    expect "pkg-config's version" "$(pkg-config --modversion minhp)" "$version"
    documented "$1" c >example.c
    documented "$1" sh >commands
    expect "the docs build it as C and C++, shared and static" "$(wc -l <commands)" 4
    while read -r command; do
        rm -f example
        sh -c "$command -Wall -Wextra -Wpedantic -Werror"
        expect "$command" "$(./example)" "$(documented "$1" text)"
        case $command in
        *-static*) needed= ;;
        *) needed=$soname ;;
        esac
        expect "  it loads ${needed:-no libminhp}" "$(dynamic_entry example NEEDED)" "$needed"
    done <commands
)

check_staging() {
    make_in "$1" install PREFIX="$work/final" DESTDIR="$work/stage"
    expect "DESTDIR holds the files" "$(files_under stage)" "$(expected_files ".$work/final")"
    [ ! -e final ] || fail "install wrote outside DESTDIR"
    expect "minhp.pc names PREFIX alone" \
        "$(PKG_CONFIG_PATH="stage$work/final/lib/pkgconfig" pkg-config --variable=libdir minhp)" \
        "$work/final/lib"
    expect "links are relative" "$(find stage -lname '/*')" ""
    make_in "$1" uninstall PREFIX="$work/final" DESTDIR="$work/stage"
    expect "uninstall empties DESTDIR" "$(files_under stage)" ""
}

check_source() {
    prefix=$work/prefix-of-$1
    make_in "$1" install PREFIX="$prefix"
    expect "the installed files" "$(files_under "$prefix")" "$(expected_files .)"
    check_staging "$1"
    make_in "$1" clean
    check_serving
    check_libraries
    check_example "$1"
    make_in "$1" uninstall PREFIX="$prefix"
    expect "uninstall leaves no file" "$(files_under "$prefix")" ""
}

echo "From the tarball"
tar -xzf "$tarball"
check_source "min-hp-$version"

if [ -e "$checkout/.git" ]; then
    echo "From a clone"
    git clone --quiet "$checkout" clone
    check_source clone
else
    echo "Not from a clone: this source tree is not a git checkout."
fi
