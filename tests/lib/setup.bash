# Loaded by every bats file. Each test starts in an empty folder, cut off from the user's git
# settings, with the program under test first on PATH.

bats_require_minimum_version 1.5.0
bats_load_library bats-support
bats_load_library bats-assert

ROOT=$(cd "$BATS_TEST_DIRNAME/../.." && pwd)
BUILD=$(cd "$ROOT" && cd "${WHL_BUILD:-build}" && pwd)
PYTHON=${PYTHON:-/usr/bin/python3}

isolate() {
    unset "${!GIT_@}" PAGER LESS NO_COLOR XDG_CONFIG_HOME
    export HOME=$BATS_TEST_TMPDIR/home TMPDIR=$BATS_TEST_TMPDIR/tmp PATH=$BUILD:$PATH TERM=xterm
    export GIT_CONFIG_NOSYSTEM=1 GIT_CEILING_DIRECTORIES=$BATS_TEST_TMPDIR
    export GIT_{AUTHOR,COMMITTER}_NAME=Test GIT_{AUTHOR,COMMITTER}_EMAIL=test@example.invalid
    export GIT_{AUTHOR,COMMITTER}_DATE=2024-01-01T00:00:00Z
    mkdir "$HOME" "$TMPDIR" "$BATS_TEST_TMPDIR/work"
    cd "$BATS_TEST_TMPDIR/work" || return
}

# A repository in the current folder; the arguments go to git init.
new_repository() {
    git init -q -b main "$@"
}

# mkwheel PATH, with the description on standard input (see mkwheel.py).
mkwheel() {
    "$PYTHON" -BS "$ROOT/tests/lib/mkwheel.py" "$1"
}

commit_all() {
    git add -A && git commit -q -m "${1:-change}"
}
