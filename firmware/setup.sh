# shellcheck shell=bash
# The tools that `fw` and the page's build need. Each `need_*` installs one, or says how to.
#
# What is installed goes into one cache folder, which all checkouts share.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/day21

fail() {
    echo "fw: $*" >&2
    exit 2
}

have() {
    command -v "$1" >/dev/null
}

# provide FOLDER COMMAND...: unless the cache has FOLDER, runs `COMMAND... SCRATCH`, which must
# fill SCRATCH/product. The product is moved into place whole, so an interrupted or a concurrent
# call never leaves half of one.
provide() {
    local folder=$cache/$1
    shift
    [[ -d $folder ]] && return
    mkdir -p "$(dirname "$folder")"
    (
        # The lock only saves doing the work twice, so it does not matter that macOS has no flock.
        if have flock; then flock 9; fi
        [[ -d $folder ]] && exit
        echo "fw: setting up $folder" >&2
        scratch=$(mktemp -d "$cache/scratch.XXXXXX")
        trap 'rm -rf "$scratch"' EXIT
        # Out here, neither the firmware's cargo configuration nor the caller's applies.
        cd "$scratch" || exit
        unset CARGO_TARGET_DIR CARGO_BUILD_TARGET
        "$@" "$scratch" >&2
        [[ -d $folder ]] || mv product "$folder"
    ) 9>"$folder.lock"
}

# need_targets TARGET...: makes `core` available, from rustup if it can download, else from source.
need_targets() {
    have cargo || fail "Rust is missing: install it with rustup"
    local target version sysroot
    version=$(rustc --version | cut -d ' ' -f 2)
    for target; do
        [[ -d $(rustc --print sysroot)/lib/rustlib/$target ]] && continue
        sysroot=rust-$version/$target
        if [[ ! -d $cache/$sysroot ]]; then
            have rustup && RUSTUP_MAX_RETRIES=0 rustup target add "$target" >/dev/null 2>&1 && continue
            have micromamba || fail "the $target target is missing: run 'rustup target add $target'," \
                "or install micromamba so that it can be built from source"
            provide "rust-$version/source" fetch_rust_source "$version"
            provide "$sysroot" build_sysroot "$target" "$cache/rust-$version/source"
        fi
        # Cargo would drop the sysroot in favour of these.
        [[ -z ${RUSTFLAGS+set}${CARGO_ENCODED_RUSTFLAGS+set} ]] ||
            fail "unset RUSTFLAGS, or run 'rustup target add $target'"
        export "CARGO_TARGET_$(tr 'a-z.-' 'A-Z__' <<<"$target")_RUSTFLAGS=--sysroot=$cache/$sysroot"
    done
}

fetch_rust_source() {
    local version=$1 scratch=$2
    micromamba create --yes --quiet --no-deps --prefix "$scratch/conda" --channel conda-forge "rust-src=$version"
    cp -RL conda/lib/rustlib/src/rust/library product
}

build_sysroot() {
    local target=$1 source=$2 libraries=product/lib/rustlib/$1/lib
    local parts=(-Zbuild-std=core -Zbuild-std-features=compiler-builtins-mem)
    [[ $target != wasm32-* ]] || parts=("-Zbuild-std=std,panic_abort")
    cargo init --quiet --lib --vcs none --name empty
    echo '#![no_std]' >src/lib.rs
    RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT=$source RUSTFLAGS=-Cembed-bitcode=yes \
        cargo build --release --target "$target" "${parts[@]}"
    mkdir -p "$libraries"
    cp "target/$target"/release/deps/lib*.{rlib,rmeta} "$libraries"
}

# need_crate NAME VERSION: puts the crate's program first on the path. Another version that is
# already there may not understand this compiler's output.
need_crate() {
    provide "$1-$2" install_crate "$1@$2"
    PATH=$cache/$1-$2/bin:$PATH
}

install_crate() {
    # These tools run for milliseconds, so the quicker build wins.
    cargo install --quiet --debug --locked --no-default-features --root product "$1"
}

need_cross_compiler() {
    need_targets "$@"
    need_crate flip-link 0.1.12
}

# The LLVM objcopy that comes with rustc.
objcopy() {
    local libraries
    libraries=$(rustc --print sysroot)/lib
    LD_LIBRARY_PATH=$libraries DYLD_FALLBACK_LIBRARY_PATH=$libraries \
        "$(rustc --print target-libdir)/../bin/rust-objcopy" "$@"
}

# need_package PROGRAM PACKAGE: installs a Debian package where that needs no password.
need_package() {
    have "$1" && return
    if [[ $EUID != 0 ]] || ! have apt-get; then
        fail "$1 is missing: install it, for example with 'sudo apt-get install $2'"
    fi
    local apt=(apt-get --quiet --yes --option DPkg::Lock::Timeout=300)
    "${apt[@]}" update >&2
    DEBIAN_FRONTEND=noninteractive "${apt[@]}" install --no-install-recommends "$2" >&2
}

need_qemu() {
    case $1 in
    qemu-system-arm) need_package "$1" "$1" ;;
    *) need_package "$1" qemu-system-misc ;;
    esac
}

# Sets `renode` to the command that starts it.
# conda-forge's launcher needs an active environment, so it is bypassed.
need_renode() {
    local folder=renode-1.16.1
    [[ -d $cache/$folder ]] || have micromamba || fail "Renode comes from conda-forge: install micromamba"
    provide $folder install_conda_package "renode-cli=${folder#*-}"
    # shellcheck disable=SC2034 # the caller runs it
    renode=(env DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_LTTNG=0 "XDG_CONFIG_HOME=$cache/renode-settings"
        "$cache/$folder/lib/dotnet/dotnet" exec "$cache/$folder/libexec/renode-cli/Renode.dll")
}

install_conda_package() {
    micromamba create --yes --quiet --prefix "$2/product" --channel conda-forge "$1"
}

need_node() {
    if ! have npm || (($(node --print 'parseInt(process.versions.node)') < 20)); then
        fail "Node.js 20 or later is missing, or its npm"
    fi
}

# Compiles the emulators that run on Node.js, with the packages that its lock file pins.
need_node_emulators() {
    local project=$1 packages
    need_node
    packages=npm-$(cksum <"$project/package-lock.json" | cut -d ' ' -f 1)
    provide "$packages" install_packages "$project"
    [[ $project/node_modules -ef $cache/$packages/node_modules ]] ||
        ln -sfn "$cache/$packages/node_modules" "$project/node_modules"
    [[ -f $project/dist/pico.js && -z $(find "$project"/*.ts -newer "$project/dist/pico.js") ]] ||
        npm --prefix "$project" --silent run build >&2
}

install_packages() {
    mkdir product
    cp "$1"/package{,-lock}.json product
    npm --prefix product ci --ignore-scripts --no-audit --no-fund
}
