# shellcheck shell=bash
# What the scripts that try the build's routes share. Each works in a folder of its own, outside the checkout.

# shellcheck disable=SC2034
source=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work" || exit

# fail FILE MESSAGE
fail() {
  cat "$1"
  echo "$2"
  exit 1
}

# has FILE PATTERN, and its opposite.
has() { grep -qE -- "$2" "$1" || fail "$1" "Expected to find: $2"; }
lacks() { ! grep -qE -- "$2" "$1" || fail "$1" "Expected not to find: $2"; }

# These run a command, and leave what it printed in the file "output".
succeeds() { "$@" >output 2>&1 || fail output "Expected to succeed: $*"; }
fails() { ! "$@" >output 2>&1 || fail output "Expected to fail: $*"; }
