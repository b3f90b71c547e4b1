load ../lib/setup
load ../lib/history

setup() {
    isolate
    new_repository
    release vendor/demo-1.9
    release lib/other-2.0
    commit_all root
    replace vendor/demo-1.9 1.10
    commit_all 'Upgrade demo'
}

reviewed() {
    git whl review "$@" | titles | paste -sd,
}

@test "a commit, a root commit, and a commit without wheels" {
    run -0 git whl review
    assert_line --index 0 --regexp '^1 wheel changed in [0-9a-f]+ \(Upgrade demo\)$'
    assert_line --index 2 --regexp 'demo +1\.9 +1\.10 '
    assert_line "+VERSION = '1.10'"
    run -0 git whl review HEAD~1
    assert_line --index 0 --partial '2 wheels'
    assert_line "+VERSION = '2.0'"
    git commit -q --allow-empty -m nothing
    run -0 git whl review --exit-code
    assert_output --partial 'No wheels changed'
    assert_equal "$(reviewed ':/Upgrade')" 'demo 1.9 1.10'
    for suffix in '^!' '^-' '^-1'; do
        assert_equal "$(reviewed "HEAD~1$suffix")" 'demo 1.9 1.10'
    done
}

@test "two dots compare the ends, three start at the merge base, and a merge at its first parent" {
    git checkout -q -b topic HEAD~1
    replace lib/other-2.0 2.1
    commit_all
    replace lib/other-2.1 2.2
    commit_all
    assert_equal "$(reviewed main..topic)" 'other 2.0 2.2,demo 1.10 1.9'
    assert_equal "$(reviewed main...)" 'other 2.0 2.2'
    assert_equal "$(reviewed ...main)" 'demo 1.9 1.10'
    git checkout -q main
    git merge -q --no-edit topic
    assert_equal "$(reviewed)" 'other 2.0 2.2'
}

@test "--cached reads the index and not the work tree, also before the first commit" {
    replace vendor/demo-1.10 1.11
    git add -A
    echo damaged >vendor/demo-1.11-py3-none-any.whl
    release later-1.0
    git add -N later*
    run -0 git whl review --cached
    assert_line --index 0 '1 wheel changed in the index'
    assert_equal "$(reviewed --cached HEAD~1)" 'demo 1.9 1.11'
    git checkout -q --orphan unborn
    run -0 git whl review --cached
    assert_line --index 0 '2 wheels changed in the index'
}

@test "an unmerged wheel is not passed over in silence" {
    git checkout -q -b topic
    release vendor/demo-1.10 'A = 1'
    commit_all
    git checkout -q main
    release vendor/demo-1.10 'A = 2'
    commit_all
    run -1 git merge topic
    run -2 git whl review --cached
    assert_output --partial 'vendor/demo-1.10-py3-none-any.whl is not reviewed: it is unmerged'
}

@test "pathspecs are relative, and never cut an upgrade in half" {
    replace lib/other-2.0 2.1
    commit_all
    cd vendor
    assert_equal "$(reviewed HEAD~2..)" 'other 2.0 2.1,demo 1.9 1.10'
    assert_equal "$(reviewed HEAD~2.. -- .)" 'demo 1.9 1.10'
    assert_equal "$(reviewed HEAD~2.. -- ':/*-2.1-*')" 'other 2.0 2.1'
    assert_equal "$(reviewed HEAD~2.. -- ':/' ':!../lib')" 'demo 1.9 1.10'
    git --git-dir=../.git --work-tree=.. whl review -o report
    assert_equal "$(titles <report)" 'other 2.0 2.1'
}

@test "a wheel added beside kept versions is compared with the nearest older one" {
    release vendor/demo-1.2
    release vendor/demo-3.0
    commit_all
    assert_equal "$(reviewed)" 'demo 1.10 3.0'
    release vendor/demo-2.0
    git add -A
    run -0 git whl review --cached
    assert_equal "$(titles <<<"$output")" 'demo 1.10 2.0'
    assert_line --partial 'vendor/demo-1.10-py3-none-any.whl, which is still there'
}

@test "bare, SHA-256 and shallow clones; a missing base names a fix that works" {
    git clone -q --bare . ../bare.git
    git init -q -b main --object-format=sha256 ../sha256
    git fast-export main | git -C ../sha256 fast-import --quiet
    assert_equal "$(cd ../bare.git && reviewed)" 'demo 1.9 1.10'
    assert_equal "$(cd ../sha256 && reviewed)" 'demo 1.9 1.10'
    run -0 git -C ../sha256 whl review HEAD~1
    git checkout -q -b topic HEAD~1
    replace lib/other-2.0 2.1
    commit_all
    for revision in HEAD HEAD~1..HEAD origin/main...HEAD; do
        rm -rf ../shallow
        git clone -q --depth=1 --no-single-branch "file://$PWD" ../shallow
        run -2 git -C ../shallow whl review $revision
        assert_output --partial 'shallow clone'
        (cd ../shallow && eval "$(grep -o "git fetch --[a-z=1]*" <<<"$output")" -q)
        assert_equal "$(cd ../shallow && reviewed $revision)" 'other 2.0 2.1'
    done
}

@test "the gates, which attributes cannot open" {
    run -1 git whl review --exit-code
    run -0 git whl review --fail-on=warning
    replace vendor/demo-1.10 1.11 $'--- hook.pth\nimport os'
    echo '*.whl -diff whl-detail=summary whl-exclude=*' >.gitattributes
    commit_all
    for format in text patch numstat json markdown html; do
        run -1 git whl review --fail-on=warning --format=$format
        assert_output --partial hook.pth
    done
}

@test "an attribute lowers the detail of its own wheel only, and is named" {
    replace lib/other-2.0 2.1
    echo 'other-* whl-detail=stat' >lib/.gitattributes
    commit_all
    for format in text markdown html; do
        run -0 git -C vendor whl review HEAD~2.. --format=$format
        assert_output --partial 'whl-detail=stat'
        assert_equal "$(grep -o VERSION <<<"$output" | wc -l)" 2
    done
}

@test "bad input is explained, and spares the file of -o" {
    echo precious >report
    run -2 git whl review nonsense -o report
    assert_output --partial "no commit 'nonsense'"
    assert_equal "$(cat report)" precious
    run -2 git whl review HEAD..--output=x
    run -2 git whl review HEAD~1 HEAD
    run -2 git whl review --cached HEAD~1..HEAD
    run -2 git -C "$HOME" whl review
    assert_output --partial 'not a git repository'
}

@test "on a terminal it pages as git would" {
    git config core.pager 'sed s/^/core:/'
    for command in review log; do
        run -0 on_terminal "git whl $command"
        assert_line --index 0 --regexp $'^core:\e\\['
        run -0 on_terminal "git -c color.pager=false whl $command"
        refute_output --partial $'\e['
        run -0 on_terminal "GIT_PAGER='sed s/^/env:/' git whl $command"
        assert_line --index 0 --regexp '^env:'
        run -0 on_terminal "git -c pager.whl='sed s/^/own:/' whl $command"
        refute_output --partial core:
        run -0 on_terminal "git --no-pager whl $command; git -c pager.whl=false whl $command"
        refute_output --partial core:
        run -0 on_terminal "git -c core.pager=true whl $command"
        assert_output ''
    done
}

@test "long work shows progress on a terminal only, and erases it" {
    "$PYTHON" -c 'import sys; sys.path[0] = sys.argv[1]; import mkwheel
mkwheel.build("big-1-py3-none-any.whl", {"blob": bytes(17 << 20)}, level=0)' "$ROOT/tests/lib"
    git -c core.compression=0 add -A
    run -0 on_terminal 'git whl review --cached -o report'
    assert_output --regexp $'Comparing big-1-py3-none-any.whl\e\\[K$'
    run -0 git whl review --cached -o report
    assert_output ''
}

@test "the pre-commit hook of docs/ci.md stops a warning and lets the rest through" {
    sed -n '/^#!\/bin\/sh/,/^```/p' "$ROOT/docs/ci.md" | sed '$d' >.git/hooks/pre-commit
    chmod +x .git/hooks/pre-commit
    replace vendor/demo-1.10 1.11
    commit_all harmless
    release vendor/demo-1.11 $'--- hook.pth\nimport os'
    run -1 git commit -am 'runs at start-up'
    assert_output --partial hook.pth
    assert_equal "$(git log -1 --format=%s)" harmless
}
