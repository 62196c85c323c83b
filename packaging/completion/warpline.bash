# shellcheck shell=bash
# Completes warpline's commands, flags and tables in Bash, and files where it offers nothing.

_warpline() {
  mapfile -t COMPREPLY < <("$1" complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
  COMPREPLY=("${COMPREPLY[@]// /\\ }")
}
complete -o default -F _warpline warpline
