#!/usr/bin/env bats
# Every shape of call that git makes to an external diff driver.

load ../lib/setup

WHEEL=demo-1.0-py3-none-any.whl
NEXT=demo-1.1-py3-none-any.whl

# wheel PATH VALUE
wheel() {
    mkwheel "$1" <<EOF
--- demo/core.py
first = 1
VALUE = $2
last = 1
--- demo/same.txt
$(seq 2000)
EOF
}

setup() {
    isolate
    new_repository
    git whl install >/dev/null
    wheel $WHEEL 1
    commit_all
}

assert_value_changed() {
    assert_success
    assert_line --partial 'CHANGED  demo/core.py +1 -1'
    assert_line -- '-VALUE = 1'
    assert_line '+VALUE = 2'
}

@test "a wheel rebuilt in place: work tree, index, commit and textconv" {
    wheel $WHEEL 2
    run git diff
    assert_value_changed
    git add -A
    run git diff --cached
    assert_value_changed
    commit_all
    run git show --ext-diff
    assert_value_changed
    run git log -p -1
    assert_line --regexp '^\+{1,2}VALUE = 2$'
}

@test "an upgrade that git sees as a rename" {
    rm $WHEEL
    wheel $NEXT 2
    git add -A
    run git diff --cached --name-status
    assert_output --regexp '^R'
    for command in 'diff HEAD' 'diff --cached'; do
        # shellcheck disable=SC2086 # two words
        run git $command
        assert_value_changed
        assert_line ' demo 1.0__py3-none-any.whl → 1.1__py3-none-any.whl'
    done
    commit_all
    run git show --ext-diff
    assert_value_changed
    run git log -p -1
    assert_line --regexp '^\+{1,2}VALUE = 2$'
}

@test "the caller's --color, --no-color, -U and -w are honoured" {
    wheel $WHEEL ' 1'
    run git diff --color
    assert_output --partial $'\e[32m+'
    run git -c color.ui=always diff --no-color
    refute_output --partial $'\e'
    assert_line ' first = 1'
    run git diff -U0
    assert_line '+VALUE =  1'
    refute_line ' first = 1'
    run git diff -w
    assert_line --partial 'demo/core.py'
    refute_line '+VALUE =  1'
}

@test "attributes and git -c reach the driver, also under --relative" {
    wheel sub/$WHEEL 1
    commit_all
    wheel sub/$WHEEL 2
    run git -c whl.detail=stat diff
    refute_line '+VALUE = 2'
    echo 'sub/*.whl whl-detail=stat' >.gitattributes
    run git -C sub diff --relative
    assert_line --partial 'whl-detail=stat'
    refute_line '+VALUE = 2'
}

@test "odd paths, with and without the subcommand" {
    echo 'install diff=whl' >.gitattributes
    for path in -x.whl 'é 中.whl' $'two\nlines.whl' --help.whl install; do
        cp -- $WHEEL "$path"
    done
    commit_all
    wheel $WHEEL 2
    for path in -x.whl 'é 中.whl' $'two\nlines.whl' --help.whl install; do
        cp -- $WHEEL "$path"
    done
    for command in 'git-whl driver --' git-whl; do
        run git -c diff.whl.command="$command" diff
        assert_success
        assert_equal "$(grep -c '^+VALUE = 2' <<<"$output")" 6
    done
}

@test "a change of mode alone" {
    chmod +x $WHEEL
    run git diff
    assert_success
    assert_line 'old mode 100644'
    assert_line 'new mode 100755'
}

@test "a file that becomes a symbolic link, which is not followed" {
    mv $WHEEL ../outside.whl
    ln -s ../outside.whl $WHEEL
    run git diff
    assert_success
    assert_line --partial 'DELETED  demo/core.py'
    assert_line --partial 'a symbolic link to ../outside.whl'
    refute_line --partial 'ADDED'
}

@test "a submodule with a wheel's name" {
    git update-index --add --cacheinfo "160000,$(git rev-parse HEAD),module.whl"
    run git diff --cached
    assert_success
    assert_line --partial "a submodule at commit $(git rev-parse HEAD)"
}

@test "an unmerged wheel names a command that works" {
    git checkout -q -b side
    wheel $WHEEL 2
    commit_all
    git checkout -q main
    wheel $WHEEL $'1\n# ours'
    commit_all
    run ! git merge -q side
    run git diff --cached
    assert_success
    run sh -c "$(grep -o 'git whl diff .*' <<<"$output")"
    assert_success
    assert_line '+VALUE = 2'
}

@test "so do two upgrades of one wheel, and a rebuild against a deletion" {
    git checkout -q -b upgraded
    rm $WHEEL
    wheel $NEXT 2
    commit_all
    git checkout -q -b rebuilt main
    wheel $WHEEL 2
    commit_all
    git checkout -q -b deleted main
    git rm -q $WHEEL
    commit_all
    git checkout -q main
    rm $WHEEL
    wheel demo-1.0.1-py3-none-any.whl 1
    commit_all
    for merge in 'main upgraded 3' 'deleted rebuilt 1' 'rebuilt deleted 1'; do
        read -r ours theirs paths <<<"$merge"
        git checkout -qf "$ours"
        run ! git merge -q "$theirs"
        commands=$(git diff --cached | grep -o 'git whl diff .*')
        assert_equal "$(wc -l <<<"$commands")" "$paths"
        assert_equal "$(sort -u <<<"$commands" | wc -l)" 1
        run sh -ec "$commands"
        assert_value_changed
    done
}

@test "two files that the user names are compared, whatever their projects" {
    wheel other-2-py3-none-any.whl 2
    commit_all
    run git diff HEAD:$WHEEL HEAD:other-2-py3-none-any.whl
    assert_line '+VALUE = 2'
    assert_line -- '-VALUE = 1'
    run -1 git diff --no-index $WHEEL other-2-py3-none-any.whl
    assert_line -- '-VALUE = 1'
    run git diff --no-index $WHEEL - <other-2-py3-none-any.whl
    assert_line --partial 'git does not hand standard input'
}

@test "eight arguments: the same bytes under another name and mode" {
    cp $WHEEL $NEXT
    run git whl driver -- $WHEEL $WHEEL 0000000 100644 $NEXT 0000000 100755 $NEXT
    assert_success
    assert_line 'new mode 100755'
}

@test "what is no wheel gets a reason, and git goes on" {
    head -c 500 $WHEEL >a-truncated.whl
    : >b-empty.whl
    echo text >c-text.whl
    echo last >z.txt
    commit_all
    run --separate-stderr git show --ext-diff
    assert_success
    assert_equal "$(grep -c 'warning.*unreadable' <<<"$output")" 3
    assert_line '+last'
    # shellcheck disable=SC2154 # set by run
    assert_equal "$stderr" ''
}

@test "a closed pipe is no error" {
    printf -- '--- big.py\n%s\n' "$(seq 40000)" | mkwheel $WHEEL
    commit_all
    run sh -c 'git log -p --ext-diff | head -1'
    assert_output --regexp '^commit [0-9a-f]+$'
}

@test "arguments that are not git's get a hint" {
    run -2 git whl driver -- a b
    assert_output --partial 'git whl diff'
}
