#!/usr/bin/env bats
# The tables and the property test are written in Python. They are run from here because this
# folder is run with each git.

load ../lib/setup

run_pytest() {
    run "$PYTHON" -B -m pytest -q -p no:cacheprovider --basetemp="$BATS_TEST_TMPDIR/pytest" \
        "$BATS_TEST_DIRNAME/$1"
    assert_success
}

@test "every kind of upgrade reads as one diff, by every route and in every kind of repository" {
    run_pytest upgrade_cases.py
}

@test "over random histories every change is shown once, and no stub lacks its diff" {
    run_pytest random_histories.py
}

@test "asking git again has no side effect, and stays linear" {
    run_pytest replay_cases.py
}

@test "textconv pairs where it knows git's list, and dumps where it does not" {
    run_pytest textconv_cases.py
}

@test "patches apply, and text that was stored as a wheel leads back to it" {
    run_pytest patch_cases.py
}

@test "the pager rewrites wheels, leaves all else alone and hands over to the user's pager" {
    run_pytest pager_cases.py
}
