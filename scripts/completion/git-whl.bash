# Bash completion for git-whl and `git whl`. Commands and options are read from the program's own
# help, so they are never out of date.

# Offers those of the lines on standard input that start with $1, without the prefix $2.
__git_whl_offer() {
    local candidate
    while IFS= read -r candidate; do
        [[ $candidate == "$1"* ]] || continue
        [[ $candidate == *[=/] ]] || candidate+=' '
        COMPREPLY+=("${candidate#"${2-}"}")
    done
}

__git_whl_projects() {
    git ls-files ':/*.whl' 2>/dev/null | sed 's|.*/||; s/-.*//' | sort -u
}

# PROJECT==VERSION for each version that the project $1 has had.
__git_whl_versions() {
    local files=":(top,icase)*${1//[-_.]/?}-*.whl"
    { git ls-files "$files" && git log --all --format= --name-only -- "$files"; } 2>/dev/null |
        sed 's|.*/||' | grep -i "^${1//[-_.]/.}-" | cut -d- -f2 | sort -u | sed "s/^/$1==/"
}

# Projects and folders for the word $1; nothing if it starts a wheel's file name, or is a path.
__git_whl_wheels() {
    if [[ $1 == *==* ]]; then
        __git_whl_versions "${1%%==*}"
    elif [[ -z $1 ]] || { [[ $1 != */* ]] && ! compgen -G "$1*.whl" >/dev/null; }; then
        __git_whl_projects
        compgen -G "$1*/"
        compgen -G "$1*.whl"
    fi
}

# The next step of the word $1 among the members of the wheel $2; or of the project $3; or of any.
__git_whl_members() {
    local wheel wheels=("$2")
    [[ -n $2 ]] || mapfile -t wheels < <(git ls-files ":(top,icase)*${3//[-_.]/?}*.whl" | head -n 20)
    for wheel in "${wheels[@]}"; do
        git -c core.quotePath=false whl ls "$wheel" </dev/null
    done 2>/dev/null | WORD=$1 awk 'index($0, ENVIRON["WORD"]) == 1 {
        start = length(ENVIRON["WORD"]); step = index(substr($0, start + 1), "/")
        print step ? substr($0, 1, start + step) : $0
    }' | sort -u | sed 's/[][ !"#$&'\''()*;<>?\\`{|}~]/\\&/g'
}

# The options of command $1, one a line, as its help spells them: --[no-]color[=never|always|auto]
__git_whl_options() {
    git-whl "$1" --help 2>/dev/null | sed -nE 's/^  (-., )?(--[^ ]+).*/\2/p'
}

__git_whl_option_names() {
    local option
    __git_whl_options "$1" | while IFS= read -r option; do
        option=${option%%\[=*}
        [[ $option != *=* ]] || option=${option%%=*}=
        [[ $option != '--[no-]'* ]] || echo "--no-${option#'--[no-]'}"
        echo "${option/'[no-]'/}"
    done
    echo --help
}

# Every --name=VALUE for the option $2 of command $1.
__git_whl_option_values() {
    local argument value values
    argument=$(__git_whl_options "$1" | sed -e 's/\[no-\]//' -e 's/[][]//g' | grep -F -- "$2=")
    case ${argument#*=} in
    *'|'*) IFS='|' read -ra values <<<"${argument#*=}" ;;
    NAME) mapfile -t values < <(__git_whl_projects) ;;
    *) values=() ;;
    esac
    for value in "${values[@]}"; do
        echo "$2=$value"
    done
}

# Revisions, after the range that the word $1 has begun.
__git_whl_revisions() {
    local revision range=
    [[ $1 != *..* ]] || range=${1%..*}..
    { echo HEAD && git for-each-ref --format='%(refname:short)' 2>/dev/null; } |
        while IFS= read -r revision; do echo "$range$revision"; done
}

# The arguments are the words after the program's name, up to the one that is being completed.
# With nothing to offer, the shell completes a file name.
__git_whl_complete() {
    local word=${!#} command=$1 before=" ${*:1:$#-1} " typed='' project='' operands=() each
    for each in "${@:2:$# > 2 ? $# - 2 : 0}"; do
        [[ $each != -- ]] || break
        [[ $each != --project=* ]] || project=${each#*=}
        [[ $each == -?* ]] || operands+=("${each//\\/}")
    done
    [[ $command != log && $command != grep ]] || operands=("${operands[@]/*/}")
    # The shell replaces only what follows the last "=".
    [[ $COMP_WORDBREAKS != *=* || $word != *=* ]] || typed=${word%=*}=
    COMPREPLY=()
    if [[ $# == 1 || $command == help ]]; then
        __git_whl_offer "$word" < <(git-whl -h | sed -nE '/^Run by git/,$d; s/^  ([a-z]+) .*/\1/p')
    elif [[ $before == *' -o ' || $before == ' review'*' -- '* ]]; then
        :
    elif [[ $before == *' -- '* || ($word != -* && $command:${#operands[@]} =~ ^(cat|blame):1) ]]; then
        each=${operands[*]:${#operands[@]} ? -1 : 0}
        __git_whl_offer "$word" "$typed" < <(__git_whl_members "${word//\\/}" "$each" "$project")
    elif [[ $word == --member=* ]]; then
        each=${word#*=}
        __git_whl_offer "$word" "$typed" < <(__git_whl_members "${each//\\/}" '' "$project" |
            sed 's/^/--member=/')
    elif [[ $word == --*=* ]]; then
        __git_whl_offer "$word" "$typed" < <(__git_whl_option_values "$command" "${word%%=*}")
    elif [[ $word == -* || $command == *install ]]; then
        __git_whl_offer "$word" < <(__git_whl_option_names "$command")
    elif [[ $command =~ ^(diff|ls|cat|blame)$ ]]; then
        __git_whl_offer "$word" "$typed" < <(__git_whl_wheels "$word")
    elif [[ $command:${#operands[@]} =~ ^(review:|log:|check:|grep:1) ]]; then
        __git_whl_offer "$word" < <(__git_whl_revisions "$word")
    fi
    [[ ${#COMPREPLY[@]} != 0 ]] || compopt +o nospace 2>/dev/null
    return 0
}

# Git's completion calls this one, with its own variables.
# shellcheck disable=SC2154
_git_whl() {
    local start=${__git_cmd_idx:-1}
    __git_whl_complete "${words[@]:start+1:cword-start-1}" "$cur"
}

# COMP_WORDS is split at "=", so read the line itself.
__git_whl_main() {
    local line=${COMP_LINE:0:COMP_POINT} typed_words
    read -ra typed_words <<<"$line"
    [[ $line != *' ' ]] || typed_words+=('')
    __git_whl_complete "${typed_words[@]:1}"
}

complete -o default -o nospace -F __git_whl_main git-whl
