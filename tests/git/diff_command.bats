#!/usr/bin/env bats
# `git whl diff`, and the settings that every comparing command shares.

load ../lib/setup

OLD=v/demo-1.0-py3-none-any.whl
NEW=v/demo-1.1-py3-none-any.whl

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    printf -- '--- demo/a.py\n1\n2\n3\n4\nold a\n--- demo/b.js\nold b\n' | mkwheel $OLD
    printf -- '--- demo/a.py\n1\n2\n3\n4\nnew a\n--- demo/b.js\nnew b\n--- x.pth\nimport x\n' | mkwheel $NEW
}

setup() {
    isolate
    cp -r "$BATS_FILE_TMPDIR/v" .
}

@test "files need no repository, and may be pipes" {
    run -0 git whl diff $OLD $NEW
    assert_line '+new a'
    run -0 git whl diff <(cat $OLD) <(cat $NEW)
    assert_line '+new a'
    assert_line --regexp '^ demo 1.0.* → 1.1'
}

@test "a side may be REV:PATH or /dev/null" {
    new_repository
    cp $OLD .
    commit_all
    rm $OLD
    run -0 git whl diff HEAD:$OLD $NEW
    assert_line '+new a'
    run -0 git whl diff "HEAD:${OLD#v/}" $NEW
    assert_line ' demo 1.0__py3-none-any.whl → 1.1__py3-none-any.whl'
    run -0 git whl diff --fail-on=warning $NEW "HEAD:${OLD#v/}"
    run -0 git whl diff /dev/null $NEW
    assert_line --partial 'ADDED    demo/a.py +5 -0'
}

@test "exit codes" {
    run -1 git whl diff --exit-code $OLD $NEW
    run -0 git whl diff --exit-code $OLD $OLD
    run -1 git whl diff --exit-code $OLD $NEW -- '*.js'
    run -0 git whl diff --exit-code $OLD $NEW -- '*.css'
    run -1 git whl diff --fail-on=warning --format=numstat $OLD $NEW
    run -0 git whl diff --fail-on=warning $NEW $OLD
    run -1 git whl diff --fail-on=notice $NEW $OLD
    run -2 git whl diff $OLD missing.whl
    assert_output 'git-whl: cannot read missing.whl: No such file or directory'
    run -2 git whl diff $OLD
    run -2 git whl diff --detail=most $OLD $NEW
    assert_output --partial 'expected full|stat|summary'
    run -2 git whl diff --frobnicate $OLD $NEW
    run -2 git whl diff -o /dev/full $OLD $NEW
    assert_output --partial 'cannot write the output'
}

@test "-o does not write over a wheel that is being compared" {
    run -2 git whl diff -o ./$OLD $OLD $NEW
    cmp $OLD "$BATS_FILE_TMPDIR/$OLD"
}

@test "every command has its help" {
    for command in install uninstall doctor diff review log driver textconv pager; do
        run -0 git whl $command --help
        assert_line --index 0 --regexp "^usage: git whl $command"
    done
    run -0 git whl --version
    assert_output --regexp '^git-whl [0-9]+\.[0-9]+\.[0-9]+$'
}

@test "a flag beats an attribute, which beats config" {
    new_repository
    git config whl.detail summary
    run -0 git whl diff $OLD $NEW
    refute_line --partial CHANGED
    assert_output --partial whl.detail=summary

    echo 'v/*.whl whl-detail=stat' >.gitattributes
    run -0 git whl diff $OLD $NEW
    assert_line --partial CHANGED
    refute_line '+new a'
    assert_output --partial whl-detail=stat
    commit_all
    run -0 git whl diff HEAD:$OLD HEAD:$NEW
    assert_output --partial whl-detail=stat

    run -0 git whl diff --detail=full $OLD $NEW
    assert_line '+new a'
}

@test "an attribute hides hunks, but no row, no finding and nothing in a patch" {
    new_repository
    echo '*.whl whl-exclude=*.js,*.pth' >.gitattributes
    run -0 git whl diff $OLD $NEW
    assert_line '+new a'
    refute_line '+new b'
    assert_line --regexp 'CHANGED +demo/b.js \+1 -1'
    assert_line --regexp 'warning .* x.pth'
    assert_output --partial 'whl-exclude=*.js,*.pth'
    run -0 git whl diff --exclude= $OLD $NEW
    assert_line '+new b'
    run -0 git whl diff --format=patch $OLD $NEW
    assert_line '+new b'
}

@test "git -c is honoured, and a bad value is named and ignored" {
    run -0 git -c diff.context=1 -c whl.exclude='*.js' -c whl.jobs=many whl diff $OLD $NEW
    assert_line '@@ -4,2 +4,2 @@'
    refute_line '+new b'
    assert_line 'git-whl: ignoring whl.jobs=many: expected a number'
}

@test "member globs" {
    for glob in '*.js' demo/b.js b.js; do
        run -0 git whl diff $OLD $NEW -- "$glob"
        assert_line '+new b'
        refute_line '+new a'
    done
    run -0 git whl diff $OLD $NEW -- demo/
    assert_line '+new a'
    refute_line '+import x'
}

coloured() {
    "$@" $OLD $NEW | grep -q $'\e'
}

@test "colour follows git's rules and NO_COLOR" {
    run ! coloured git whl diff
    coloured git whl diff --color
    coloured git -c color.ui=always whl diff
    run ! coloured git -c color.ui=always -c color.diff=false whl diff
    run ! coloured git -c color.ui=always whl diff --no-color
    run ! coloured git -c color.ui=always whl diff --format=patch
    export GIT_PAGER_IN_USE=true
    coloured git whl diff
    run ! coloured git -c color.pager=false whl diff
    run ! coloured env NO_COLOR=1 git whl diff
    run ! coloured env TERM=dumb git whl diff
}

@test "colours are read as git reads them" {
    for colour in blue 'bold red ul' 'normal brightcyan' '208 7' '12 default nobold' '#ff0080 no-italic' 'reset green'; do
        git config --global color.diff.frag "$colour"
        run -0 git whl diff --color $OLD $NEW
        assert_line --partial "$(git config --get-color color.diff.frag)@@ -2,4 +2,4 @@"
    done
}
