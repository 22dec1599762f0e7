#!/usr/bin/env bash
# Usage: tests/system/install.sh [BUILD]
# Tries an installation, the Debian package and a clone, each from another folder. The package is
# unpacked, not installed, so this needs no root and leaves the machine as it was.
# shellcheck source=tests/system/system.bash
source "$(dirname "$0")/system.bash"
use_build "${1-}"

# check_bundled PROGRAM
check_bundled() {
    local config
    cd "$(mktemp -d -p "$scratch")"
    expect 0 '"verdict": "pass"' "$1" run isola-published --format json
    [[ -f results/winrate.db ]] || fail "no database in the working folder"
    expect 2 'did you mean "isola-published"' "$1" run isola-publihsed
    for config in "$root"/configs/*.json; do
        [[ $config == *.schema.json ]] || quietly "$1" run "$(basename "$config" .json)" --dry-run
    done
}

# check_plugin PREFIX: the three commands that open the installed page on plug-ins.
check_plugin() {
    cd "$(mktemp -d -p "$scratch")"
    grep -m 3 '^winrate ' "$1/share/doc/winrate/docs/extending.md" >commands
    expect 0 'Elo' env PATH="$1/bin:$PATH" XDG_CACHE_HOME="$PWD/cache" bash -e commands
}

# check_tree PREFIX FILE...
check_tree() {
    local file
    for file in winrate/configs/winrate.schema.json doc/winrate/docs/config.md \
        bash-completion/completions/winrate "${@:2}"; do
        [[ -s $1/share/$file ]] || fail "$1 lacks share/$file"
    done
    expect 0 'winrate run [CONFIG]' man -M "$1/share/man" winrate
    expect 0 '--shards' "$1/bin/winrate-slurm" --help
    check_bundled "$1/bin/winrate"
    [[ -s $1/include/winrate.h ]] || fail "$1 lacks include/winrate.h"
    check_plugin "$1"
}

step "cmake --install, moved elsewhere and called through a link"
quietly cmake --install "$build" --prefix "$scratch/prefix"
mv "$scratch/prefix" "$scratch/moved prefix"
check_tree "$scratch/moved prefix" man/man1/winrate.1 zsh/site-functions/_winrate
ln -s "$scratch/moved prefix/bin/winrate" "$scratch/link"
quietly "$scratch/link" run isola-published --dry-run

step "the package"
quietly cpack --config "$build/CPackConfig.cmake" -B "$scratch/package"
package=$(echo "$scratch"/package/winrate_*.deb)
for library in libopenblas0 libsqlite3-0 libcjson1 libpopt0 libglib2.0-0; do
    expect 0 "$library" dpkg-deb --field "$package" Depends
done
expect 0 'Inst winrate' apt-get install --simulate --reinstall "$package"
quietly dpkg-deb --extract "$package" "$scratch/unpacked"
check_tree "$scratch/unpacked/usr" man/man1/winrate.1.gz zsh/vendor-completions/_winrate
quietly lintian --allow-root --fail-on error "$package"

step "a clone of the last commit"
quietly git clone "file://$root" "$scratch/clone"
build_in "$scratch/clone" "$scratch/clone/build"
check_bundled "$scratch/clone/build/winrate"
step passed
