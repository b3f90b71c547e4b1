#compdef git-whl
#description show what changed inside Python wheels

# Zsh completion for git-whl and `git whl`. Commands and options are read from the program's own
# help, so they are never out of date.

__git-whl_commands() {
  local -a commands
  commands=(${(f)"$(git-whl -h | sed -nE '/^Run by git/q; s/^  ([a-z]+) +/\1:/p')"})
  _describe -t commands command commands
}

__git-whl_revisions() {
  local -a revisions expl
  compset -P '*..'
  revisions=(HEAD ${(f)"$(git for-each-ref --format='%(refname:short)' 2>/dev/null)"})
  _wanted revisions expl revision compadd -a revisions
}

__git-whl_projects() {
  local -a wheels expl
  wheels=(${(f)"$(git ls-files ':/*.whl' 2>/dev/null)"})
  _wanted projects expl project compadd -- ${${wheels:t}%%-*}
}

# Appends to `specs` what _arguments needs to know of the options of command $1.
__git-whl_options() {
  local help line letter negatable name argument about action
  local -a match mbegin mend
  help=$(git-whl $1 --help 2>/dev/null)
  for line in ${(f)${help//$'\n'   ##/  }}; do
    [[ $line == (#b)'  '(-?', '|)--('[no-]'|)([a-z-]##)(([=[][^ ]##)|)' '##(*) ]] || continue
    letter=${match[1]%, } negatable=$match[2] name=$match[3] argument=$match[4]
    about="[${match[6]//(#m)[][:]/\\$MATCH}]"
    case $argument in
      '') action= ;;
      *'|'*) action=":${name}:(${${argument//[][=]/}//|/ })" ;;
      '=FILE') action=:file:_files ;;
      '=NAME') action=:project:__git-whl_projects ;;
      *) action=":${argument#=}: " ;;
    esac
    case $argument in
      '') specs+=("*--$name$about") ;;
      '['*) specs+=("*--$name=-$about:$action") ;;
      *) specs+=("*--$name=$about$action") ;;
    esac
    [[ -z $letter ]] || specs+=("*$letter${argument:++}$about$action")
    [[ -z $negatable ]] || specs+=("*--no-${name}[the opposite of --$name]")
  done
}

_git-whl() {
  local command=$words[2] MATCH MBEGIN MEND
  local -a specs
  if (( CURRENT == 2 )) || [[ $command == help ]]; then
    __git-whl_commands
    return
  fi
  shift words
  (( CURRENT-- ))
  if (( ${words[(i)--]} < CURRENT )); then
    _files
    return
  fi
  __git-whl_options $command
  case $command in
    diff) specs+=('*:wheel:_files -g "*.whl(-.)"') ;;
    review | log) specs+=('*:revision:__git-whl_revisions') ;;
  esac
  _arguments -s $specs '--help[show the options]'
}

_git-whl "$@"
