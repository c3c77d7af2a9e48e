# shellcheck shell=bash
# What the scripts share: the Debian packages that the project needs, and how to build.

script=$(realpath "$0")
cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit 1

# In "a|b", either will do, and the first is installed if neither is there.
declare -A packages_for=(
    [compiler]="gcc cmake ninja-build pkgconf help2man"
    [server]="libc6-dev libuv1-dev libenet-dev libsodium-dev libjansson-dev libexpat1-dev libzstd-dev zlib1g-dev
              libxxhash-dev libutf8proc-dev libstb-dev libmicrohttpd-dev libwebsockets-dev liblua5.4-dev
              libcurl4-openssl-dev|libcurl4-gnutls-dev|libcurl4-nss-dev"
    [window]="libsdl2-dev libsdl2-mixer-dev python3-glad libgl1 libegl1 libgl1-mesa-dri fonts-dejavu-core"
    [web]="emscripten dpkg-dev optipng"
    [browsers]="chromium nginx-light openssl"
    [tests]="libcriterion-dev"
    [test-runs]="python3 curl xvfb xauth xdotool"
    [clang]="clang libclang-rt-dev llvm"
    [lint]="git clang-format clang-tidy shellcheck flake8 mypy eslint lua-check"
    [packaging]="dpkg-dev file"
    [operations]="prometheus curl desktop-file-utils"
    [emulator]="qemu-user"
    [arm64]="gcc-aarch64-linux-gnu libc6-dev-arm64-cross"
)

say() {
    printf '%s\n' "$*" >&2
}

# Answers --help with the comment at the top of the calling script.
offer_help() {
    if [[ ${1:-} == --help || ${1:-} == -h ]]; then
        sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$script"
        exit 0
    fi
}

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

is_installed() {
    local choices
    IFS='|' read -ra choices <<<"$1"
    [[ $(dpkg-query -W -f '<${db:Status-Status}>' "${choices[@]}" 2>/dev/null) == *'<installed>'* ]]
}

# need_packages GROUP...: installs what is missing, or on other systems lists it. It never removes a package.
need_packages() {
    local group package wanted=() missing=()
    for group in "$@"; do
        for package in ${packages_for[$group]}; do wanted+=("$package"); done
    done
    if ! command -v apt-get >/dev/null; then
        say "This system has no apt-get. Install its equivalents of these Debian packages: ${wanted[*]%%|*}"
        return
    fi
    for package in "${wanted[@]}"; do
        is_installed "$package" || missing+=("${package%%|*}")
    done
    ((${#missing[@]})) || return 0
    if ((EUID != 0)) && ! command -v sudo >/dev/null; then
        say "Packages are missing, and there is no sudo. As root, run: apt-get install ${missing[*]}"
        exit 1
    fi
    say "Installing ${missing[*]}"
    as_root apt-get update -qq >&2 || say "Not every package list could be updated; going on with those there are."
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends --no-remove \
        "${missing[@]}" >/dev/null && return
    say "They could not be installed, or only by removing others. To choose, run: apt-get install ${missing[*]}"
    exit 1
}

# build PRESET [TARGET...]
build() {
    local preset=$1
    shift
    case $preset in
    server | tsan | arm64) need_packages compiler server ;;
    web)
        need_packages web
        build release atlas
        tools/browser-libraries build/web-libraries
        export NODE_PATH=/usr/share/nodejs # where Debian's Emscripten has its minifier
        ;;
    asan | debug-clang) need_packages compiler server window tests clang ;;
    *) need_packages compiler server window tests ;;
    esac
    [[ -f build/$preset/build.ninja ]] || cmake --preset "$preset" --log-level=WARNING >&2
    if [[ -t 2 ]]; then
        ninja -C "build/$preset" "$@" >&2
    else
        say "Building build/$preset"
        ninja -C "build/$preset" --quiet "$@" >&2
    fi
}

# Criterion exits 0 after a leak unless the sanitizer aborts.
export ASAN_OPTIONS=abort_on_error=1 UBSAN_OPTIONS=print_stacktrace=1 TSAN_OPTIONS=halt_on_error=1
export LSAN_OPTIONS="print_suppressions=0:suppressions='$PWD/tests/support/foreign-leaks.txt'"
