#compdef git-whl
#description show what changed inside Python wheels

# Zsh completion for git-whl and `git whl`. Commands and options are read from the program's own
# help, so they are never out of date.

__git-whl_commands() {
  local -a commands
  commands=(${(f)"$(git-whl -h | sed -nE '/^Run by git/,$d; s/^  ([a-z]+) +/\1:/p')"})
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

# A wheel's file, or else a project; or a version that the project has had.
__git-whl_wheels() {
  local -a wheels expl
  local project=${${PREFIX%%==*}//[-_.]/?}
  if compset -P '*=='; then
    local files=":(top,icase)*$project-*.whl"
    wheels=(${(f)"$({ git ls-files $files && git log --all --format= --name-only -- $files } 2>/dev/null)"})
    wheels=(${(M)${wheels:t}:#(#i)$~project-*})
    _wanted versions expl version compadd -- ${${wheels#*-}%%-*}
  else
    wheels=($PREFIX*.whl(N))
    [[ -n $PREFIX && -n $wheels ]] || __git-whl_projects
    _files -g '*.whl(-.)'
  fi
}

# Those of the last wheel on the line; or of its project; or of any.
__git-whl_members() {
  local -a wheels members expl before=(${(Q)words[2,CURRENT-1]})
  local wheel project=${${before[(R)--project=*]#*=}//[-_.]/?}
  if [[ $words[1] == (diff|ls|cat|blame) ]]; then
    wheels=(${${${before[1,${before[(i)--]}-1]}:#-?*}[-1]})
  else
    wheels=(${(f)"$(git ls-files ":(top,icase)*$project*.whl" 2>/dev/null | head -n 20)"})
  fi
  for wheel in $wheels; do
    members+=(${(0)"$(git-whl ls -z $wheel </dev/null 2>/dev/null)"})
  done
  _wanted members expl member _multi_parts -i / members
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
    [[ $name != member ]] || argument='=MEMBER'
    case $argument in
      '') action= ;;
      '=MEMBER') action=:member:__git-whl_members ;;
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
    if [[ $command == review ]]; then _files; else __git-whl_members; fi
    return
  fi
  __git-whl_options $command
  case $command in
    diff | ls) specs+=('*:wheel:__git-whl_wheels') ;;
    cat | blame) specs+=(':wheel:__git-whl_wheels' ':member:__git-whl_members') ;;
    grep) specs+=(':pattern: ' ':revision:__git-whl_revisions') ;;
    review | log | check) specs+=('*:revision:__git-whl_revisions') ;;
  esac
  _arguments -s $specs '--help[show the options]'
}

_git-whl "$@"
