# Checks a commit out and builds it. The program holds this text.
# Arguments: TREE GIT_DIR TOP COMMIT PREFIX COMMAND, where GIT_DIR and TOP are the user's.
# shellcheck shell=sh
set -e

# Fills the current folder from GIT_DIR TOP COMMIT. The new repository borrows the objects and the
# settings of the user's and copies its refs, so what git fetches or writes lands here. A clone
# would lose the settings, and a linked worktree would write to the user's repository.
check_out() {
    common=$(git --git-dir="$1" --work-tree=. rev-parse --git-common-dir)
    format=$(git --git-dir="$1" --work-tree=. rev-parse --show-object-format)
    git init -q --template= --object-format="$format"
    mkdir .git/info
    printf '%s\n' "$common/objects" >.git/objects/info/alternates
    for file in shallow info/attributes info/exclude; do
        [ ! -f "$common/$file" ] || cat "$common/$file" >".git/$file"
    done
    # Included, since a copy would put the user's tokens into the cache.
    git config include.path "$common/config"
    git config --add include.path "$1/config.worktree"
    printf '%s\n' '[core]' bare=false sparseCheckout=false fsmonitor=false hooksPath=.git/hooks \
        >>.git/config
    # Relative submodules start from this address.
    origin=$(git config remote.origin.url) || origin=
    case $origin in
    /* | *:* | \~*) ;;
    *) git config remote.origin.url "$2/$origin" ;;
    esac
    git --git-dir="$1" --work-tree=. for-each-ref --format='create %(refname) %(objectname)' \
        >.git/borrowed-refs
    git update-ref --stdin <.git/borrowed-refs
    git cat-file -e "$3" || git fetch -q origin "$3" || git fetch -q origin # a submodule's, say
    git update-ref --no-deref HEAD "$3"
    git reset -q --hard --no-recurse-submodules
    fill_lfs_pointers
    check_out_submodules "$1" "$2"
}

# The filter may be missing or told to skip, and a bot would take the pointer for its network.
fill_lfs_pointers() {
    git grep --no-recurse-submodules -Il '^version https://git-lfs' -- ':(attr:filter=lfs)' ||
        return 0
    git lfs install --local --force --skip-repo && git lfs pull && git lfs checkout && return
    echo "these files are only Git LFS pointers; install git-lfs, and run git lfs fetch --all"
    exit 1
}

# Those that the user has cloned, from those clones: their commits may exist nowhere else.
check_out_submodules() {
    git config -f .gitmodules --name-only --get-regexp '^submodule\..*\.path$' |
        while IFS= read -r key; do
            path=$(git config -f .gitmodules "$key")
            name=${key#submodule.}
            commit=$(git rev-parse -q --verify ":0:$path") || continue
            for place in "$1/modules/${name%.path}" "$common/modules/${name%.path}" "$2/$path/.git"; do
                module=$(git rev-parse --resolve-git-dir "$place" 2>/dev/null) || continue
                (
                    cd "./$path"
                    check_out "$module" "$2/$path" "$commit"
                ) </dev/null
                break
            done
        done
}

# The tree is built where it stays, since programs remember their paths. TREE.built comes last, so
# a build that failed or was killed is begun again.
exec </dev/null >"$1.log" 2>&1
rm -rf "$1.built" "$1"
mkdir "$1"
cd "$1"
check_out "$2" "$3" "$4"
cd "$5"
sh -c "$6"
: >"$1.built"
