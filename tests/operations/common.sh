# shellcheck shell=bash
# What the tests of this folder share. They run the release build from a scratch folder.

# shellcheck source=tools/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../tools/common.sh"
offer_help "$@"

need_packages operations test-runs
build release programs

root=$PWD
scratch=$(mktemp -d)
trap 'jobs -p | xargs -r kill 2>/dev/null || true; wait; rm -rf "$scratch"' EXIT
export XDG_CONFIG_HOME=$scratch XDG_DATA_HOME=$scratch XDG_STATE_HOME=$scratch PATH=$root/build/release/bin:$PATH

fail() {
    say "${script##*/}: $*"
    tail -n 20 "$scratch"/*.log >&2 || true
    exit 1
}

# eventually COMMAND...
eventually() {
    local give_up=$((SECONDS + 120))
    until "$@"; do
        ((SECONDS < give_up)) || fail "gave up waiting for: $*"
        sleep 0.2
    done
}

# logged FILE PATTERN: waits for a line that matches, and prints the pattern's group.
logged() {
    eventually grep -qsE "$2" "$1"
    sed -nE "s|.*$2.*|\1|p" "$1" | head -n 1
}

# start_server FLAG...: sets $address and $server.
start_server() {
    rm -f "$scratch/server.log"
    myriad-server --bind 127.0.0.1 --port 0 "$@" </dev/null >"$scratch/server.log" 2>&1 &
    server=$!
    address=$(logged "$scratch/server.log" 'listening on ([0-9.:]+)')
    export server address
}
