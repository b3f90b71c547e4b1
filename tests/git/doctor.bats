load ../lib/setup

WHEEL=vendor/demo-1.0-py3-none-any.whl

setup() {
    isolate
    new_repository
    mkwheel $WHEEL <<<$'--- demo.py\nVALUE = 1'
    commit_all
}

# Doctor must name the problem, and the command that it gives must cure it.
assert_cures() {
    run -1 git whl doctor
    assert_line --regexp "^problem .*$1"
    eval "$(sed -n 's/^ *fix: \(git [^,]*\).*/\1/p' <<<"$output" | head -n 1)"
    run -0 git whl doctor
}

@test "before install there are problems, and after it none, from any folder" {
    assert_cures 'diff.whl.command is not set'
    run -0 git -C vendor whl doctor
    assert_line --partial '1 wheel can be opened'
    git clone -q --bare . ../bare.git
    cd ../bare.git
    assert_cures "$WHEEL: the attribute diff=whl is not set"
}

@test "the attribute lost to another" {
    git whl install --global
    for rule in binary -diff diff=lfs; do
        rm -f .git/info/attributes
        echo "*.whl $rule" >vendor/.gitattributes
        assert_cures "$WHEEL: .*'$rule'"
    done
    echo '*.whl binary' >>.git/info/attributes
    assert_cures "'binary'"
}

@test "exactly the rules under which git changes the bytes" {
    git whl install
    rm .git/info/attributes
    printf 'PK\0\r\n' >probe
    for rule in text 'text eol=crlf' eol=lf crlf crlf=input text=auto 'text=auto eol=crlf' '-text eol=lf'; do
        printf '* %s\n*.whl diff=whl\n' "$rule" >.gitattributes
        if [ "$(git hash-object --path=$WHEEL probe)" = "$(git hash-object --no-filters probe)" ]; then
            run -0 git whl doctor
        else
            run -1 git whl doctor
            assert_line --partial 'would corrupt'
        fi
    done
}

@test "a missing program, in the repository's config or the user's" {
    for scope in '' --global; do
        cp "$BUILD/git-whl" "$HOME/git-whl"
        "$HOME/git-whl" install $scope
        run -0 git whl doctor
        assert_line --partial 'another copy'
        rm "$HOME/git-whl"
        assert_cures "runs .*/home/git-whl, which is missing"
        git whl uninstall $scope
    done
    git whl install
    git config diff.whl.textconv "'/no such/git-whl' textconv"
    assert_cures '/no such/git-whl, which is missing'
}

@test "a program that is there but does not start" {
    git whl install
    printf '#!/bin/sh\necho libgit2.so is gone >&2; exit 127\n' >"$HOME/git-whl"
    chmod +x "$HOME/git-whl"
    git config diff.whl.command "$HOME/git-whl driver --"
    assert_cures 'does not start: libgit2.so is gone'
}

@test "harmful options of the driver" {
    git whl install
    git config --global diff.whl.cachetextconv true
    assert_cures cachetextconv
    git config diff.whl.trustExitCode true
    assert_cures trustExitCode
    git config diff.whl.binary false
    assert_cures diff.whl.binary
}

@test "GIT_PAGER is a problem only where it overrides our pager" {
    git whl install --no-pager
    GIT_PAGER=less run -0 git whl doctor
    git whl install
    GIT_PAGER=less run -1 git whl doctor
    assert_line --regexp '^problem +GIT_PAGER=.less. overrides'
    GIT_PAGER='git whl pager' run -0 git whl doctor
}

@test "bad settings, damaged wheels and LFS pointers are named, with control codes escaped" {
    git whl install
    git config whl.detail lots
    echo '*.whl whl-detail=none' >.gitattributes
    head -c 100 $WHEEL >$'cut\e[2J-1-py3-none-any.whl'
    printf 'version https://git-lfs.github.com/spec/v1\noid sha256:%064d\nsize 9\n' 0 >far-1-py3-none-any.whl
    git add .
    run -1 git whl doctor
    assert_line --partial "whl.detail is 'lots'"
    assert_line --partial 'and 2 more: a whl-* attribute has a bad value'
    assert_line --partial 'cut<1B>[2J-1-py3-none-any.whl cannot be read'
    assert_line --regexp 'far-1-py3-none-any.whl cannot be read: .*git lfs'
    assert_line '4 problems found'
}

@test "outside a repository the config alone is checked" {
    cd "$HOME"
    assert_cures 'diff.whl.command is not set'
    assert_line --partial 'no wheels were checked'
}

@test "inside .git the attributes are those of the repository" {
    cd .git/objects
    assert_cures "$WHEEL: the attribute diff=whl is not set"
    git whl uninstall
    git -C ../.. whl install --shared
    git -C ../.. add .gitattributes
    run -0 git -C .. whl doctor
    assert_line --partial '1 wheel can be opened'
}

@test "a pager in an included file that beats ours is named, with a fix that works" {
    git whl install
    printf '[pager]\nshow = cat\n' >.git/more
    git config include.path more
    run -0 git whl doctor
    eval "$(sed -n 's/^ *fix: //p' <<<"$output")"
    run -0 git whl doctor
    refute_output --partial note
}
