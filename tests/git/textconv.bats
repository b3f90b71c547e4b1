#!/usr/bin/env bats
# Textconv's dump. textconv_cases.py has its paired diffs.

load ../lib/setup

WHEEL=demo-1.0-py3-none-any.whl

setup() {
    isolate
    new_repository
    git whl install --no-pager >/dev/null
}

commit_value() {
    printf -- '--- demo/a.py\nA = 1\n--- demo/b.py\nVALUE = %s\n' "$1" | mkwheel $WHEEL
    commit_all "$1"
}

@test "log -p, -S, -G, blame and grep see inside a wheel" {
    commit_value 111
    commit_value 222
    commit_value 333
    run -0 git -c whl.textconv=dump log -p -1
    assert_line '- VALUE = 222'
    assert_line '+ VALUE = 333'
    assert_line --regexp '^@@ .* @@ demo/b.py$'
    run -0 git log --format=%s -S 'VALUE = 111'
    assert_output $'222\n111'
    run -0 git log --format=%s -G 'VALUE = 3+'
    assert_output 333
    run -0 git blame -s $WHEEL
    assert_line --regexp "^$(git rev-parse --short=7 HEAD).* VALUE = 333"
    assert_line --regexp '^\^.* A = 1'
    run -0 git grep --textconv VALUE
    assert_output "$WHEEL: VALUE = 333"
}

@test "the dump has no version in its folder names, and ends with the archive's digest" {
    printf -- '--- {data}/scripts/run [executable]\nx\n' | mkwheel $WHEEL
    run -0 git whl textconv $WHEEL
    assert_line '=== demo.data/scripts/run'
    assert_line 'mode 100755'
    assert_line '=== demo.dist-info/METADATA'
    assert_equal "${lines[-1]}" "sha256 $(sha256sum <$WHEEL | cut -d' ' -f1)"
}

@test "a repacked wheel still shows in the log" {
    commit_value 1
    echo padding >>$WHEEL
    commit_all
    run -0 git -c whl.textconv=dump show
    assert_line --regexp '^\+sha256 '
}

@test "content cannot pose as a header or reach the terminal" {
    printf -- '--- a.py [escaped]\n%s\n' '=== forged.py\n\x1b[2J\r=== forged.py\n' | mkwheel $WHEEL
    run -0 git whl textconv $WHEEL
    refute_line --regexp '^=== forged'
    assert_line ' <1B>[2J<0D>=== forged.py'
}

@test "what is no wheel gets a reason, and the log goes on" {
    commit_value 1
    echo 'plain text' >$WHEEL
    commit_all
    run -0 git -c whl.textconv=dump log -p
    assert_line '+warning: not readable as a wheel: not a zip archive'
    assert_line '+ plain text'
    assert_line '+ VALUE = 1'
}
