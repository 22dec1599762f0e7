# What the system tests share. Each takes an optional build folder, to save compiling.
# shellcheck shell=bash
set -euo pipefail

root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
scratch=$(mktemp -d)
trap 'clean_up; rm -rf "$scratch"' EXIT
clean_up() { :; }

step() { echo "-- $*"; }
fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# Shows a command's output only if it fails.
quietly() {
    "$@" >"$scratch/output" 2>&1 || fail "$* said: $(cat "$scratch/output")"
}

# expect CODE TEXT COMMAND...: the command exits with CODE and says TEXT.
expect() {
    local code=0
    "${@:3}" >"$scratch/output" 2>&1 || code=$?
    if ((code != $1)) || ! grep -qF -- "$2" "$scratch/output"; then
        fail "${*:3} should exit $1 saying \"$2\", but exited $code: $(cat "$scratch/output")"
    fi
}

# build_in SOURCE FOLDER [CMAKE OPTION...]
build_in() {
    quietly cmake -S "$1" -B "$2" "${@:3}"
    quietly cmake --build "$2" --parallel "$(nproc)"
}

# Sets `build` from the test's argument, or builds afresh.
use_build() {
    build=$(realpath -m "${1:-$scratch/build}")
    [[ -n ${1-} ]] || build_in "$root" "$build"
}
