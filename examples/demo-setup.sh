# Sourced by each demo, whose first argument is the path to tetra. It leaves the shell in a temporary copy of the demo's
# configuration, where the CLI reaches no registry. A demo that starts a server puts its process id in `server`.
set -euo pipefail

binary=$(realpath "$(command -v "${1:-tetra}")")
work=$(mktemp -d)
server=
trap '[ -z "$server" ] || { kill $server 2>/dev/null && wait $server; } || true; rm -rf "$work"' EXIT
cp "$(dirname "$0")"/*.tf* "$work"
cd "$work"

# The user's own settings could point the demo at a real system.
unset "${!TF_@}" "${!ETCD@}" "${!OVH_@}" "${!OS_@}" "${!RANCHER_@}"
echo 'provider_installation {}' >offline.tfrc
export TF_CLI_CONFIG_FILE=$work/offline.tfrc TF_IN_AUTOMATION=1 XDG_STATE_HOME=$work

tetra() { "$binary" "$@"; }
heading() { printf '\n==== %s\n' "$1"; }
show() { printf '\n$ %s\n' "$*"; "$@"; }

# Offline, it would say that upstream was not installed.
tetra exec -- tofu init &>init.log || { cat init.log >&2; exit 1; }
