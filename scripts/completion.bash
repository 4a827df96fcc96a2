# Bash completion for cudald.

_cudald() {
  # Bash splits a word at "=", so the whole word is taken from the line.
  local line=${COMP_LINE:0:COMP_POINT} word value choices
  word=${line##* }
  value=${word#*=}
  case $word in
  --cudald-toolkit=* | --cudald-cache=*)
    mapfile -t COMPREPLY < <(compgen -d -- "$value")
    compopt -o filenames 2>/dev/null
    return 0
    ;;
  --cudald-cc=* | --cudald-cxx=* | --cudald-ld=*)
    mapfile -t COMPREPLY < <(compgen -c -- "$value")
    return 0
    ;;
  --cudald-runtime=*) choices='static shared none' ;;
  --cudald-rpath=* | --cudald-device-link=* | --cudald-add-libraries=*) choices='on off' ;;
  --explain=* | --check=*) choices='text json' ;;
  --*=*) choices= ;;
  --*)
    choices='--explain --run --check --doctor --help --cudald-version --cudald-strict
      --cudald-verbose --cudald-toolkit= --cudald-arch= --cudald-runtime= --cudald-rpath=
      --cudald-device-link= --cudald-add-libraries= --cudald-cache= --cudald-cache-size=
      --cudald-jobs= --cudald-cc= --cudald-cxx= --cudald-ld= --cudald-nvlink-flags='
    ;;
  *) choices= ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$value")
  [[ ${COMPREPLY[0]:-} != *= ]] || compopt -o nospace 2>/dev/null
  return 0
}

complete -o default -F _cudald cudald cudald++ ld.cudald
