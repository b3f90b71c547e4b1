load ../lib/setup
load ../lib/history

setup() {
    isolate
    new_repository
    release vendor/my_demo-1.8
    release vendor/my_demo_extra-5.0
    commit_all first
    replace vendor/my_demo-1.8 1.9 $'--- net.py\nimport socket'
    replace vendor/my_demo_extra-5.0 5.1
    commit_all second
}

logged() {
    git whl log "$@" | titles | paste -sd,
}

@test "one project's versions in order, through a revert, a move and another spelling" {
    replace vendor/my_demo-1.9 1.10
    commit_all
    git revert --no-edit HEAD
    replace vendor/my_demo_extra-5.1 5.2
    commit_all 'only the extra'
    git mv vendor wheels
    commit_all move
    rm wheels/my_demo-1.9*
    release wheels/My_Demo-2.0
    commit_all
    run -0 git -C wheels whl log --project=My.Demo
    assert_equal "$(titles <<<"$output" | cut -d' ' -f2- | paste -sd,)" \
        '1.9 2.0,1.9 1.9,1.10 1.9,1.9 1.10,1.8 1.9'
    assert_equal "$(grep -c ^commit <<<"$output")" 6
    refute_output --partial extra
    refute_output --partial VERSION
}

@test "revisions, -n, -p and --stat" {
    replace vendor/my_demo-1.9 1.10
    commit_all
    assert_equal "$(logged -1)" 'my_demo 1.9 1.10'
    assert_equal "$(logged -n1 --project=my-demo-extra)" 'my_demo_extra 5.0 5.1'
    assert_equal "$(logged HEAD~2..HEAD~1)" 'my_demo 1.8 1.9,my_demo_extra 5.0 5.1'
    run -0 git whl log -p -1
    assert_line "+VERSION = '1.10'"
    run -0 git whl log --stat -1
    assert_line --regexp 'CHANGED +core.py'
    refute_output --partial VERSION
    run -2 git whl log nonsense
}

@test "member globs keep only the upgrades that touched them" {
    assert_equal "$(logged -- net.py)" 'my_demo 1.8 1.9'
    run -0 git whl log -p -- 'n*.py'
    assert_equal "$(grep -c ^commit <<<"$output")" 1
    assert_line '+import socket'
    refute_output --partial VERSION
    run -0 git whl log --exit-code -- nothing.py
    assert_output --regexp "^git-whl: no member matches 'nothing.py'; nearest: net.py, "
}

@test "a merge shows only what it changes itself" {
    git checkout -q -b topic
    replace vendor/my_demo-1.9 1.10
    commit_all
    git checkout -q main
    release third-1.0
    commit_all
    git merge -q --no-commit topic
    replace vendor/my_demo_extra-5.1 6.6
    commit_all merge
    assert_equal "$(logged -1)" 'my_demo_extra 5.1 6.6'
    assert_equal "$(git whl log | titles | grep -c '1.9 1.10')" 1
}

@test "the user's log settings change nothing, and commit headers are escaped" {
    replace vendor/my_demo-1.9 1.10
    GIT_AUTHOR_NAME=$'Ev\e[2Jil' commit_all $'Sub\e]0;x\aject'
    run -0 git whl log
    refute_output --partial $'\e'
    assert_line --partial 'Ev<1B>[2Jil'
    assert_line '    Sub<1B>]0;x<07>ject'
    assert_equal "$(git --literal-pathspecs -c log.follow=true -c log.showRoot=false -c log.date=relative \
        -c format.pretty=oneline -c diff.relative=true -c log.showSignature=true -C vendor whl log)" "$output"
}

@test "a shallow clone says where its history ends, and a bare one works" {
    git clone -q --bare --depth=1 "file://$PWD" ../shallow.git
    run -0 git -C ../shallow.git whl log
    assert_line --partial 'git fetch --unshallow'
    run -0 git whl log
    refute_output --partial shallow
}

@test "a commit is printed before the next is read, and a closed pipe is no error" {
    # The filter holds back an older wheel until the reader has seen the newest commit.
    release held-1.0
    gzip -S .z held-1.0-*
    base64 held-1.0-*.z >held-1.0-py3-none-any.whl
    rm held-1.0-*.z
    commit_all
    replace vendor/my_demo-1.9 1.10
    commit_all newest
    echo 'held-* filter=wait' >.gitattributes
    # A file, not a FIFO: if the pipe closes early enough, the filter never runs.
    # shellcheck disable=SC2016 # for the filter's shell
    git config filter.wait.smudge 'timeout 20 sh -c "until [ -e $TMPDIR/seen ]; do sleep 0.05; done" ||
        touch "$TMPDIR/late"; base64 -d | zcat'
    # shellcheck disable=SC2016
    run -0 bash -c 'set -o pipefail; git whl log | { grep -m1 newest; exec <&-; touch "$TMPDIR/seen"; }'
    assert_output '    newest'
    assert [ ! -e "$TMPDIR/late" ]
}
