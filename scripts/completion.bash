# shellcheck shell=bash
# Bash completion for bfbench. Commands, flags, backends and passes come from bfbench itself.

# Prints the first word of each indented line.
_bfbench_entries() {
  sed -n 's/^  \([^ ]*\).*/\1/p'
}

_bfbench_values() {
  case $2 in
    --backend) echo all none && "$1" list backends | _bfbench_entries ;;
    --baseline | --only) "$1" list backends | _bfbench_entries ;;
    --passes | --disable | --after) "$1" list passes | _bfbench_entries ;;
    --cell-bits) echo 8 16 32 64 ;;
    --eof) echo zero unchanged minus-one ;;
    --format) echo table markdown json junit ;;
    --opt) echo 0 1 2 3 ;;
    --size) echo small medium large ;;
    --stage) echo ir bytecode lir asm c ;;
    --target) echo x86-64 aarch64 ;;
    --vectors) echo none sse2 avx2 avx512 neon ;;
  esac
}

# Bash splits --flag=value into three words. An empty reply falls back to file names.
_bfbench() {
  local program=${1/#\~/$HOME} word=$2 previous=$3 commands command=() words list=
  commands=$("$program" --help | sed -n '/^Commands/,/^$/p' | _bfbench_entries)
  if grep -qxF -- "${COMP_WORDS[1]}" <<<"$commands"; then command=("${COMP_WORDS[1]}"); fi
  [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}

  if [[ $word == -* ]]; then
    words="--help $("$program" "${command[@]}" --help | sed -n 's/^  \(--[a-z-]*=\?\).*/\1/p')"
  elif ((COMP_CWORD == 1)); then
    words=$commands
  else
    words=$(_bfbench_values "$program" "$previous")
    [[ $word != *,* ]] || list=${word%,*},
  fi
  mapfile -t COMPREPLY < <(compgen -P "$list" -W "$words" -- "${word##*,}")
  if [[ ${#COMPREPLY[@]} == 1 && ${COMPREPLY[0]} == *= ]]; then compopt -o nospace 2>/dev/null; fi
  return 0
}

complete -o default -F _bfbench bfbench
