#!/usr/bin/env bash
# Usage: tests/system/compilers.sh BUILD COMPILER...
# Builds the program with each compiler, with warnings as errors, and checks that it plays the same
# games as the one in BUILD, with and without AVX2.
# shellcheck source=tests/system/system.bash
source "$(dirname "$0")/system.bash"
use_build "${1-}"

# Of the usual games, and of some boards that take several words.
signature() {
    {
        "$1" bench --seconds 0.001 --format json
        "$1" bench isolation isola:size=9x8 dujoku:size=9,colours=2 --seconds 0.001 --format json
    } | grep -o '"signature": "[^"]*"' | xargs
}
wanted=$(signature "$build/winrate")
[[ $wanted == signature:*signature:* ]] || fail "bench gave no signature"

for compiler in "${@:2}"; do
    step "$("$compiler" --version | head -n 1)"
    flags=''
    if [[ $("$compiler" -dumpmachine) == *conda* ]]; then
        # It brings a C library of its own, but the libraries that we link need the system's.
        system=$(cc -print-multiarch)
        flags="--sysroot=/ -B/usr/lib/$system -L/usr/lib/$system -idirafter /usr/include/$system"
    fi
    folder=$(mktemp -d -p "$scratch")
    build_in "$root" "$folder" -DWINRATE_WERROR=ON -DCMAKE_C_COMPILER="$compiler" -DCMAKE_C_FLAGS="$flags"
    for cpu in fastest portable; do
        seen=$(WINRATE_CPU=$cpu signature "$folder/winrate")
        [[ $seen == "$wanted" ]] || fail "the $cpu code of $compiler has $seen, not $wanted"
    done
done
step passed
