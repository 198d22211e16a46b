# shellcheck shell=bash
# What the other scripts share: installing Debian packages that are missing, and building.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Installs those of the named packages that are missing, and says which.
need_packages() {
  local package state missing=() as_root=()
  for package in "$@"; do
    state=$(dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null || true)
    grep -qx installed <<<"$state" || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  if ! command -v apt-get >/dev/null; then
    echo "This is not Debian, so make sure yourself that it has: ${missing[*]}" >&2
    return 0
  fi
  echo "Installing: ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  # Standard input and output belong to the command that the user asked for.
  "${as_root[@]}" apt-get update -qq >&2 </dev/null
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

need_build_packages() {
  need_packages g++ cmake make python3 libabsl-dev libasmjit-dev libbenchmark-dev \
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
