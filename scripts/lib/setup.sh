# shellcheck shell=bash
# What the scripts share: the project's root, the package lists, and installing what is missing.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && cd .. && pwd)

# shellcheck disable=SC2034 # each script uses its own lists
{
  build_packages=(
    build-essential cmake ninja-build ccache mold pkg-config
    libsqlite3-dev libdw-dev libelf-dev libiberty-dev libunwind8 libfmt-dev libcli11-dev nlohmann-json3-dev
    libtomlplusplus-dev liblua5.4-dev libpugixml-dev opencl-c-headers ocl-icd-opencl-dev pocl-opencl-icd
    libsimdjson-dev libotf2-trace-dev zlib1g-dev libzstd-dev libopenmpi-dev openmpi-bin clang libclang-dev
    libzydis-dev libzycore-dev libhwloc-dev
    qt6-base-dev qt6-svg-dev qt6-qpa-plugins libqcustomplot-dev libgl-dev fonts-inter fonts-jetbrains-mono
    qt6-tools-dev qt6-tools-dev-tools qt6-l10n-tools qt6-translations-l10n
  )
  test_packages=(
    sqlite3 binutils patchelf python3 python3-venv python3-numpy python3-pyopencl python3-torch python3-jsonschema
    clpeak clblast-tests otf2-tools python3-otf2 python3-pip poppler-utils zstd
    mpich libmpich-dev gfortran clang-14 clang-tools-14 libomp-14-dev python3-mpi4py openssh-server openssh-client iproute2
    oclgrind valgrind hwloc-nox strace procps man-db desktop-file-utils shared-mime-info zsh libglib2.0-bin
  )
  lint_packages=(clang-format-19 clang-tidy-19 shellcheck python3 python3-venv)
  fuzz_packages=(clang-19 libclang-rt-19-dev sqlite3 zstd python3)
  bench_packages=(xvfb xauth libsimgrid-dev)
  package_packages=(patchelf binutils dpkg-dev file)
}

say() { printf '%s\n' "$*" >&2; }

install_packages() {
  if ! command -v apt-get >/dev/null; then
    say "This is not Debian or Ubuntu, so these packages (or their equivalents) must be there already: $*"
    return 0
  fi
  local missing=() package as_root=()
  for package in "$@"; do
    dpkg-query -W -f='${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      say "Missing packages. As root, run: apt-get install ${missing[*]}"
      return 1
    fi
    as_root=(sudo)
  fi
  say "Installing: ${missing[*]}"
  # One unreachable repository fails the update, and need not stop the installation.
  "${as_root[@]}" apt-get update -qq >&2 || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

configure() {
  local werror=OFF
  [[ -z ${CI:-} ]] || werror=ON
  if [[ ! -f $root/build/build.ninja ]]; then
    cmake -S "$root" --preset default --log-level=NOTICE "-DWARPLINE_WERROR=$werror" >&2
  fi
}

build() {
  configure
  cmake --build "$root/build" --target "$1" >&2
}
