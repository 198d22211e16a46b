# shellcheck shell=bash
# What the other scripts share: installing Debian packages that are missing, and building.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Without apt, a script names those of these that are missing, and goes on.
optional_packages=()

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

has_apt() {
  command -v apt-get >/dev/null && command -v dpkg-query >/dev/null
}

# need_apt WHAT_FOR
need_apt() {
  has_apt && return
  echo "Missing: apt, $1" >&2
  return 1
}

# Prints what a Debian package would provide, if this system lacks it.
name_if_missing() {
  local program=$1
  case $1 in
    lib* | nlohmann-*) return ;; # CMake knows where to look for libraries, and names them itself.
    *-keyring) return ;;         # So does debootstrap.
    python3-*)
      /usr/bin/python3 -c "import ${1#python3-}" 2>/dev/null ||
        echo "${1#python3-} for /usr/bin/python3"
      return
      ;;
    g++) program=${CXX:-c++} ;;
    clang) program=clang++ ;;
    dpkg-dev) program=dpkg-shlibdeps ;;
    groff-base) program=groff ;;
  esac
  command -v "${program%% *}" >/dev/null || echo "$program"
}

# Names all that is missing, and fails unless that is optional.
check_without_apt() {
  local package missing status=0
  for package in "$@"; do
    missing=$(name_if_missing "$package")
    [[ -n $missing ]] || continue
    if [[ " ${optional_packages[*]} " == *" $package "* ]]; then
      echo "Going on without: $missing" >&2
    else
      echo "Missing: $missing" >&2
      status=1
    fi
  done
  return "$status"
}

# Installs those of the named packages that are missing, and says which.
need_packages() {
  if ! has_apt; then
    check_without_apt "$@"
    return
  fi
  local package state missing=()
  for package in "$@"; do
    state=$(dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null || true)
    grep -qx installed <<<"$state" || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing: ${missing[*]}" >&2
  # Standard input and output belong to the command that the user asked for.
  as_root apt-get update -qq >&2 </dev/null
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

need_build_packages() {
  local compiler=g++
  [[ ${CXX:-} != clang++ ]] || compiler=clang
  need_packages "$compiler" cmake make python3 libabsl-dev libasmjit-dev libbenchmark-dev \
    libboost-math-dev libcli11-dev libcsv-dev libgmock-dev libgtest-dev libtomlplusplus-dev \
    libutfcpp-dev nlohmann-json3-dev "$@"
}

# Prints the folder that a preset builds in.
build_folder() {
  if [[ $1 == release ]]; then echo "$root/build"; else echo "$root/build-$1"; fi
}

configure() {
  [[ -f $(build_folder "$1")/compile_commands.json ]] || cmake -S "$root" --preset "$1" >&2
}

# build PRESET [TARGET]. Says nothing when there is nothing to do.
build() {
  configure "$1"
  cmake --build "$(build_folder "$1")" --parallel "$(nproc)" --target "${2:-all}" </dev/null |
    sed --unbuffered -e '/Built target /d' -e '/no work to do/d' -e '/Re-checking globbed/d' >&2
}
