#compdef @NAME@
# Load this after compinit, with: source <(@NAME@ completion zsh)
_holmgang_complete() {
  local program=${${(Q)words[1]}/#\~\//$HOME/} found=1
  [[ $program == */run ]] && program=${program%run}build/release/holmgang # Tab must not start a build.
  local -a answer=(${(f)"$($program __complete "${(@Q)words[2,CURRENT-1]}" "${(Q)PREFIX}" 2>/dev/null)"})
  local -a names=(${answer[2,-1]})

  compadd -S '' -- ${(M)names:#*=} && found=0
  compadd -- ${names:#*=} && found=0
  if [[ $answer[1] != words ]]; then
    compset -P 1 '(--*|<->)='
    _files && found=0
  fi
  return found
}
if (($+compstate)); then # Loaded from $fpath, by a press of Tab.
  _holmgang_complete
else
  compdef _holmgang_complete @NAME@
fi
