#!/usr/bin/env bash
# Tries Warpline as an ordinary user of a Debian that has nothing else. It needs root, and takes a while.
# Usage: clean_root.sh CHECK…   deb: the two packages. run, test: that script, from a clone of the last commit.
# Each check gets a root of its own, and they share only the compiler's cache. MIRROR and SUITE choose the Debian.
set -euo pipefail
# shellcheck source=scripts/lib/setup.sh
source "$(dirname "$0")/../../scripts/lib/setup.sh"

install_packages debootstrap git
work=$(mktemp -d -p /var/tmp)
trap 'rm -rf --one-file-system "$work"' EXIT
chmod 755 "$work"
debootstrap --variant=minbase --include=sudo "${SUITE:-bookworm}" "$work/base" ${MIRROR:+"$MIRROR"} >/dev/null

# as USER COMMAND: in the root. Its mounts and processes end with the command.
as() {
  # shellcheck disable=SC2016 # the inner shell expands them
  unshare --mount --pid --fork bash -c 'mount --bind "$0" "$0" && mount -t proc proc "$0/proc" &&
    mount --rbind /dev "$0/dev" && mount --rbind /sys "$0/sys" && exec chroot "$0" su - -w PIP_INDEX_URL "$1" -c "set -e; $2"' \
    "$work/root" "$@" </dev/null
}

install_package() {
  as root "apt-get update -qq; DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends $1 >/dev/null"
}

for check in "$@"; do
  rm -rf --one-file-system "$work/root"
  cp -a "$work/base" "$work/root"
  # It reaches the network as this machine does.
  cp /etc/hosts "$work/root/etc/"
  [[ ! -d /usr/local/share/ca-certificates ]] || cp -r /usr/local/share/ca-certificates "$work/root/usr/local/share/"
  as root 'useradd --create-home --shell /bin/bash user'
  if [[ $check == deb ]]; then
    "$root/scripts/package" --deb "$work/root/tmp" >/dev/null
    install_package '/tmp/warpline-cli_*.deb pocl-opencl-icd'
    as user 'test ! -e /usr/lib/x86_64-linux-gnu/libQt6Core.so.6
             warpline record -o cg.warpline -- /usr/libexec/warpline/examples/cg-opencl
             warpline report cg.warpline -o cg.html; grep -q "cg\.c" cg.html'
    install_package '/tmp/warpline_*.deb'
    as user 'warpline report cg.warpline -o cg.pdf; warpline-gui cg.warpline --screenshot cg.png; test -s cg.pdf -a -s cg.png'
  else
    git clone --quiet --bare "$root" "$work/root/srv/warpline.git"
    install_package 'git ca-certificates'
    cache=$work/root/home/user/.ccache
    if [[ -d $work/ccache ]]; then mv "$work/ccache" "$cache"; else mkdir "$cache"; fi
    as root 'echo "user ALL=(ALL) NOPASSWD: ALL" >/etc/sudoers.d/user; chown -R user /srv/warpline.git ~user'
    as user "git clone --quiet file:///srv/warpline.git; cd warpline; scripts/$check"
    mv "$cache" "$work/ccache"
    [[ $check != run ]] || grep -q 'cg\.c' "$work"/root/home/user/warpline/build/recordings/*.html
  fi
  echo "$check: passed"
done
