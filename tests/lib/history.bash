# Histories of wheels for the tests of review and log. Load it after setup.

# release FOLDER/PROJECT-VERSION [MORE-DESCRIPTION]: a wheel whose module names its version.
release() {
    mkwheel "$1-py3-none-any.whl" <<<$'--- core.py\n'"VERSION = '${1##*-}'${2:+$'\n'$2}"
}

# replace FOLDER/PROJECT-OLD NEW [MORE-DESCRIPTION]
replace() {
    rm "$1-py3-none-any.whl"
    release "${1%-*}-$2" "${3-}"
}

# The title of each wheel on standard input, as "project old new".
titles() {
    sed -nE 's/^ +([A-Za-z_]+) ([0-9.]+)__[^ ]+ → ([0-9.]+)__.*/\1 \2 \3/p'
}

on_terminal() {
    SHELL=/bin/sh script -qec "$1" /dev/null </dev/null | tr -d '\r'
}
