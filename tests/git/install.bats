load ../lib/setup
load ../lib/history

LINE='*.whl -text diff=whl'

setup() {
    isolate
    new_repository
}

# Every name and every byte that install could touch.
snapshot() {
    find "$BATS_TEST_TMPDIR"/{home,work} -name objects -prune -o -name hooks -prune -o -print \
        -type f -exec cksum {} + | sort
}

commit_upgrade() {
    release demo-1.0
    commit_all first
    replace demo-1.0 1.1
    commit_all second
}

assert_driver_works() {
    run -0 git diff HEAD~1 HEAD
    assert_line "+VERSION = '1.1'"
    assert_line --partial 'Files changed'
}

@test "install makes git diff and git log see inside wheels, and touches no tracked file" {
    commit_upgrade
    git whl install
    assert_driver_works
    run -0 git log -p
    assert_output --partial "VERSION = '1.1'"
    run -0 git status --porcelain
    assert_output ''
}

@test "a second install changes nothing, and uninstall leaves no trace" {
    rm -r .git/info
    for options in '' --shared --global --no-pager; do
        before=$(snapshot)
        git whl install $options
        once=$(snapshot)
        assert_not_equal "$once" "$before"
        git whl install $options
        assert_equal "$(snapshot)" "$once"
        [ "$options" = --global ] || options=
        git whl uninstall $options
        assert_equal "$(snapshot)" "$before"
    done
}

@test "an attributes file comes back byte for byte" {
    for text in '' '*.c text' '*.c text\n' 'a text\r\nb text' '\357\273\277a text\r\n' '\n\n' \
        "$LINE\n*.whl binary\n"; do
        # shellcheck disable=SC2059 # the text is meant as a format
        printf "$text" | tee original >.gitattributes
        git whl install --shared
        assert_equal "$(git check-attr diff x.whl)" 'x.whl: diff: whl'
        git whl uninstall
        cmp original .gitattributes
    done
}

@test "a line that was there before install is still there after uninstall" {
    printf '\357\273\277%s\r\n' "$LINE" | tee original >.gitattributes
    git whl install --shared
    cmp original .gitattributes
    git whl uninstall
    cmp original .gitattributes
}

@test "former values are restored, also several of one key and one with no value" {
    git config diff.whl.textconv "unzip -p 'a b'"
    git config diff.whl.command 'git-whl driver --'
    git config diff.whl.wordRegex .
    git config --add pager.log one
    git config --add pager.log 'two -S'
    printf '[pager]\n\tshow\n' >>.git/config
    before=$(git config --list --local | sed 's/^pager.show$/&=true/' | sort)
    git whl install
    git whl install
    assert_equal "$(git config whl.formerPager.log)" 'two -S'
    git whl uninstall
    assert_equal "$(git config --list --local | sort)" "$before"
}

@test "what the user changed after install stays" {
    git config pager.log former
    printf 'a text' >.git/info/attributes
    git whl install --shared
    git whl install
    git config pager.log newer
    echo 'b text' | tee -a .gitattributes >>.git/info/attributes
    git whl uninstall
    assert_equal "$(git config pager.log)" newer
    assert_equal "$(cat .git/info/attributes)" $'a text\nb text'
    assert_equal "$(cat .gitattributes)" 'b text'
    run -1 git config --get-regexp whl
}

@test "a pager that is set between two installs is the one that comes back" {
    git config pager.log first
    git config pager.show first
    git whl install
    git config pager.log second
    git config --unset pager.show
    git whl install
    git whl uninstall
    assert_equal "$(git config --get-regexp ^pager)" 'pager.log second'
}

@test "a pager that is turned off in any scope stays off, and --no-pager leaves both" {
    git config --global pager.log off
    git whl install
    assert_equal "$(git config pager.log)" off
    assert_regex "$(git config pager.show)" 'git-whl pager$'
    git whl uninstall
    git whl install --no-pager
    run -1 git config --local --get-regexp ^pager
}

@test "--global follows core.attributesFile, else XDG_CONFIG_HOME, and not the repository's setting" {
    commit_upgrade
    git config core.attributesFile "$PWD/local"
    XDG_CONFIG_HOME=$HOME/xdg git whl install --global
    assert_equal "$(cat "$HOME/xdg/git/attributes")" "$LINE"
    git config --unset core.attributesFile
    # shellcheck disable=SC2088 # git expands it
    git config --global core.attributesFile '~/my attributes'
    git -C / whl install --global
    assert_driver_works
    git whl uninstall --global
    assert_equal "$(ls -A "$HOME")" .gitconfig
}

@test "--global is found again in the XDG config after ~/.gitconfig appears" {
    mkdir -p "$HOME/.config/git"
    git config --file "$HOME/.config/git/config" user.name Someone
    git whl install --global
    touch "$HOME/.gitconfig"
    git whl uninstall --global
    assert_equal "$(git config --file "$HOME/.config/git/config" --list)" user.name=Someone
}

@test "linked worktrees, bare repositories, subfolders and moved repositories" {
    commit_upgrade
    git clone -q --bare . ../bare.git
    git worktree add -q ../linked
    mkdir ../linked/deep
    git -C ../linked/deep whl install
    assert_driver_works
    mv ../work "../it's moved"
    cd "../it's moved"
    git whl uninstall
    assert [ ! -e .git/info/attributes ]
    cd ../bare.git
    run -2 git whl install --shared
    assert_output --partial 'needs a work tree'
    run -1 git config --get-regexp whl
    git whl install
    assert_driver_works
}

@test "--shared is taken back where it was done, from any worktree" {
    git commit -q --allow-empty -m empty
    git worktree add -q ../linked
    echo '*.whl -text diff=whl' >.gitattributes
    git -C ../linked whl install --shared
    git whl uninstall
    assert [ -s .gitattributes ]
    assert [ ! -e ../linked/.gitattributes ]

    mv .gitattributes ../linked/
    git whl install --shared
    git -C ../linked whl uninstall
    assert [ ! -e .gitattributes ]
    assert [ -s ../linked/.gitattributes ]
}

@test "a program off PATH is named by its path, and git survives its removal" {
    commit_upgrade
    folder="$HOME/it's a \"venv\" \$x"
    mkdir "$folder"
    cp "$BUILD/git-whl" "$folder"
    "$folder/git-whl" install
    git config core.pager 'sed s/^/paged:/'
    assert_driver_works
    run -0 on_terminal 'git show --no-color'
    assert_line --regexp '^paged:.*Files changed'

    rm -r "$folder"
    run -0 on_terminal 'git log --no-color --format=%s'
    assert_output $'paged:second\npaged:first'
    run -0 git log -p --no-renames
    assert_line '+git-whl is missing'
    run -0 git diff HEAD~1
    assert_line --regexp '^Binary files .*demo-1.1-py3-none-any.whl differ'

    git whl install
    assert_driver_works
    run -1 git config --get-regexp former
}

@test "a program in an activated environment is named by its path" {
    VIRTUAL_ENV=$(dirname "$BUILD") git whl install
    assert_regex "$(git config diff.whl.textconv)" "/git-whl'? textconv$"
    git whl install
    assert_regex "$(git config diff.whl.textconv)" 'exec git-whl textconv$'
}

@test "a .gitattributes that is a link is not followed, but the user's own link is" {
    echo '# mine' >"$HOME/precious"
    ln -s "$HOME/precious" .gitattributes
    run -2 git whl install --shared
    assert_output --partial 'symbolic link'
    ln -s "$HOME/precious" .git/info/attributes
    git whl install
    git whl uninstall
    assert [ -L .git/info/attributes ]
    assert_equal "$(cat "$HOME/precious")" '# mine'
}

@test "failures are explained, and a locked config loses nothing" {
    run -2 git -C "$HOME" whl install
    assert_output --partial 'add --global'
    run -2 git whl install --global --shared
    run -0 git whl uninstall
    assert_output --partial 'Nothing to take back'
    before=$(snapshot)
    git whl install
    touch .git/config.lock
    run -2 git whl uninstall
    assert_output --partial 'lock'
    rm .git/config.lock
    git whl uninstall
    assert_equal "$(snapshot)" "$before"
}

@test "uninstall reads the record as the first release wrote it" {
    before=$(snapshot)
    printf '%s\n' "$LINE" >.gitattributes
    cat >>.git/config <<'END'
[whl]
	installed = config
	installed = file $WORK_TREE/.gitattributes
	installed = line $WORK_TREE/.gitattributes
	installed = something-later /nowhere
[diff "whl"]
	command = exec /gone/git-whl driver --
END
    git whl uninstall
    assert_equal "$(snapshot)" "$before"
}

@test "gitattributes.example works as it is, and with its comments turned on" {
    commit_upgrade
    git whl install
    rm .git/info/attributes
    cp "$ROOT/gitattributes.example" .gitattributes
    assert_driver_works
    sed -nE 's/^# vendor\/[^ ]+/*.whl/p' "$ROOT/gitattributes.example" >>.gitattributes
    git whl doctor
    run -0 git diff HEAD~1 HEAD
    assert_output --partial 'whl-detail=stat'
}

@test "installs at once take turns, and one uninstall takes them all back" {
    git config pager.log mine
    cp .git/config ../before
    local pids=()
    for _ in 1 2 3 4; do
        git whl install >/dev/null &
        pids+=($!)
    done
    for pid in "${pids[@]}"; do wait "$pid"; done
    git whl uninstall
    cmp .git/config ../before
    [ ! -e .git/info/attributes ]
}

@test "wherever the disk runs full, uninstall restores the config and the attributes" {
    git config pager.log mine
    printf '%0*d' 700 0 >.git/info/attributes
    cp .git/config .git/info/attributes ..
    for room in 100 300 710; do
        run -2 prlimit --fsize=$room git whl install
        run -0 git whl uninstall
        cmp .git/config ../config
        cmp .git/info/attributes ../attributes
    done
}

@test "doctor misses a textconv that was installed after --no-textconv" {
    git whl install --no-textconv
    git whl install
    git config --unset diff.whl.textconv
    run -1 git whl doctor
    assert_line --regexp '^problem +diff.whl.textconv is not set'
}

@test "--no-textconv leaves it out, also after an install with it, and doctor agrees" {
    git whl install
    git whl install --no-textconv
    run -1 git config --get-regexp 'diff.whl.(textconv|xfuncname)'
    git config diff.whl.command
    run -0 git whl doctor
    assert_line --regexp '^ok +diff.whl.textconv is left out'
    refute_output --partial 'fix:'
    git whl uninstall
    run -1 grep whl .git/config
}
