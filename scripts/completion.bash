# Bash completion for cudald.

_cudald() {
  # The build fills this in with NAME=EXAMPLE for each setting.
  local forms='@setting_forms@'
  # Bash splits a word at "=", so the whole word is taken from the line.
  local line=${COMP_LINE:0:COMP_POINT} word value form choices='' example=''
  word=${line##* }
  value=${word#*=}
  for form in $forms; do
    [[ $word != "--cudald-${form%%=*}="* ]] || example=${form#*=}
    choices+=" --cudald-${form/=*/=}"
  done
  case $word,$example in
  *,DIR | *,DIR\|*)
    mapfile -t COMPREPLY < <(compgen -d -- "$value")
    compopt -o filenames 2>/dev/null
    return 0
    ;;
  *,PROGRAM)
    mapfile -t COMPREPLY < <(compgen -c -- "$value")
    return 0
    ;;
  *,*\|*) choices=${example//|/ } ;;
  *,off) choices='on off' ;;
  --explain=* | --check=* | --inspect=* | --doctor=*) choices='text json' ;;
  --*=*) choices= ;;
  --*) choices="--explain --run --check --inspect --slim --doctor --help --cudald-version $choices" ;;
  *) choices= ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$value")
  [[ ${COMPREPLY[0]:-} != *= ]] || compopt -o nospace 2>/dev/null
  return 0
}

complete -o default -F _cudald cudald cudald++ ld.cudald
