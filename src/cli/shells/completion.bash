# Completion for @NAME@. Source it from ~/.bashrc.
_holmgang_complete() {
  local program=${1/#\~\//$HOME/} line=${COMP_LINE:0:COMP_POINT} words answer
  [[ $program == */run ]] && program=${program%run}build/release/holmgang # Tab must not start a build.
  # COMP_WORDS will not do, because it is also split at = and :.
  # shellcheck disable=SC2162 # A backslash escapes a space.
  read -a words <<<"$line."
  words[-1]=${words[-1]%.}
  mapfile -t answer < <("$program" __complete "${words[@]:1}" 2>/dev/null)

  local kept=${words[-1]%"$2"} # Bash replaces only $2.
  COMPREPLY=("${answer[@]:1}")
  COMPREPLY=("${COMPREPLY[@]#"$kept"}")
  if [[ ${answer[0]-} != words ]]; then
    compopt -o filenames -o default 2>/dev/null
    ((${#COMPREPLY[@]} == 0)) || mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$2")
  elif [[ ${COMPREPLY[0]-} == *= ]]; then
    compopt -o nospace 2>/dev/null
  fi
  return 0
}
complete -F _holmgang_complete @NAME@
