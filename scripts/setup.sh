# Sourced by the other scripts: installs missing packages and builds. All it says goes to standard
# error, and a failure is exit 4.
# shellcheck shell=bash

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)

say() { echo "winrate: $*" >&2; }

broken() {
    say "$*"
    exit 4
}

# Each need is PACKAGE:KIND:NAME, where KIND says how to look for NAME.
build_needs=(
    gcc:program:cc libc6-dev:header:stdio.h make:program:make cmake:program:cmake
    pkg-config:program:pkg-config libsqlite3-dev:library:sqlite3 libcjson-dev:library:libcjson
    libpopt-dev:library:popt libopenblas-dev:library:openblas
    libglib2.0-dev:library:glib-2.0
)
# shellcheck disable=SC2034 # for the scripts that source this
test_needs=(
    libcmocka-dev:library:cmocka python3:program:python3 python3-jsonschema:module:jsonschema
    sqlite3:program:sqlite3 parallel:program:parallel git:program:git git-lfs:program:git-lfs
    gnugo
)

# The system's Python comes first, since its packages are the ones that can be installed here.
python=python3
[[ ! -x /usr/bin/apt-get ]] || python=/usr/bin/python3

is_present() {
    case $1 in
    program) command -v "$2" ;;
    library) pkg-config --exists "$2" ;;
    header) cc -E -include "$2" - </dev/null ;;
    module) "$python" -c "import $2" ;;
    package) [[ $(dpkg-query -W -f '${db:Status-Status}' "$2") == installed ]] ;;
    esac >/dev/null 2>&1
}

install_missing() {
    local need package kind name missing=() sudo=()
    for need in "$@"; do
        IFS=: read -r package kind name <<<"$need"
        is_present "${kind:-package}" "${name:-$package}" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    command -v apt-get >/dev/null ||
        broken "install these packages (by their Debian names) and try again: ${missing[*]}"
    local by_hand="as root, run: apt-get install ${missing[*]}"
    if ((EUID != 0)); then
        command -v sudo >/dev/null || broken "packages are missing, and there is no sudo; $by_hand"
        sudo=(sudo)
    fi
    say "installing${sudo:+ with sudo}: ${missing[*]}"
    # One unreachable package source fails the update, yet the install may still work.
    "${sudo[@]}" apt-get update -qq </dev/null >&2 || true
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends \
        -o DPkg::Lock::Timeout=300 "${missing[@]}" </dev/null >&2 || broken "the install failed; $by_hand"
}

# build FOLDER TARGET [CMAKE OPTION...]: quiet unless it fails.
build() {
    local folder=$root/$1 target=$2
    shift 2
    install_missing "${build_needs[@]}"
    mkdir -p "$folder" || broken "cannot create $folder; work in a clone that you may write to"
    [[ -x $folder/winrate ]] || say "building in $folder"
    (
        flock 9 # two scripts may start at once
        {
            if (($#)) || [[ ! -f $folder/cmake_install.cmake ]]; then
                cmake -S "$root" -B "$folder" "$@" || exit
            fi
            cmake --build "$folder" --target "$target" --parallel "$(nproc)"
        } </dev/null >"$folder/build.log" 2>&1
    ) 9>"$folder/build.lock" && return
    tail -n 40 "$folder/build.log" >&2
    broken "the build failed; $folder/build.log has the details, and removing $folder starts afresh"
}

# build_and_test FOLDER [CMAKE OPTION...]
build_and_test() {
    local folder=$1
    shift
    install_missing "${build_needs[@]}" "${test_needs[@]}"
    build "$folder" all -DWINRATE_TESTS=ON -DPython3_EXECUTABLE="$(command -v "$python")" "$@"
    (cd "$root/$folder" && ctest --parallel "$(nproc)" --output-on-failure --no-tests=error)
}
