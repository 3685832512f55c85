# Installs Debian packages, and downloads from other suites without touching the system's sources.
# shellcheck shell=bash
# shellcheck disable=SC2154 # The scripts that source this file set root.

say() { printf '%s\n' "$*" >&2; }

# Debian and all that comes from it, Ubuntu among them, have this file.
is_debian_like() { [ -e /etc/debian_version ]; }

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# install_packages NAME...: installs those that are missing. On another system, lists them once.
install_packages() {
    if ! is_debian_like; then
        local listed
        listed="$root/build/listed-$(printf '%s' "$*" | cksum | cut -d' ' -f1)"
        if [ ! -e "$listed" ]; then
            say "This is not like Debian. Install your distribution's equivalents of: $*"
            mkdir -p "$root/build" && touch "$listed"
        fi
        return
    fi
    local installed name missing=()
    # shellcheck disable=SC2016 # The format is dpkg-query's, not the shell's.
    installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
    for name in "$@"; do
        grep -qxF "installed $name" <<<"$installed" || missing+=("$name")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    say "Installing: ${missing[*]}"
    as_root apt-get update -qq >&2
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Prints nothing on a system that takes its packages from elsewhere, as Ubuntu does.
mirror_in_use() {
    # shellcheck disable=SC2016 # The format is apt's, not the shell's.
    local query=(apt-get indextargets --format '$(REPO_URI)')
    [ -n "$("${query[@]}")" ] || as_root apt-get update -qq >&2
    "${query[@]}" 'Origin: Debian' 'Label: Debian' | sed -n 1p
}

# debootstrap installs Debian from other systems, so it knows where Debian is.
mirror_of_debootstrap() {
    install_packages debootstrap
    sed -n 's/^DEF_MIRROR="\(.*\)"$/\1/p' "$(PATH="$PATH:/usr/sbin" command -v debootstrap)"
}

debian_mirror() {
    local mirror=${DIORAMA_DEBIAN_MIRROR:-}
    [ -n "$mirror" ] || mirror=$(mirror_in_use)
    [ -n "$mirror" ] || mirror=$(mirror_of_debootstrap)
    if [ -z "$mirror" ]; then
        say "No Debian mirror was found. Set DIORAMA_DEBIAN_MIRROR to one."
        return 1
    fi
    printf '%s\n' "$mirror"
}

# private_apt FOLDER deb|deb-src SUITE APT-ARGS...: runs apt-get in FOLDER on that Debian suite alone.
private_apt() {
    local folder=$1 kind=$2 suite=$3 mirror
    shift 3
    install_packages debian-archive-keyring
    mirror=$(debian_mirror)
    mkdir -p "$folder"/apt/{parts,lists/partial,cache/archives/partial}
    printf '%s [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] %s %s main\n' \
        "$kind" "$mirror" "$suite" >"$folder/apt/sources.list"
    local options=(-qq -o "Dir::Etc::SourceList=$folder/apt/sources.list"
        -o "Dir::Etc::SourceParts=$folder/apt/parts" -o "Dir::State::Lists=$folder/apt/lists"
        -o "Dir::Cache=$folder/apt/cache" -o "APT::Sandbox::User=$(id -un)")
    (cd "$folder" && apt-get "${options[@]}" update && apt-get "${options[@]}" "$@") >&2
    rm -rf "$folder/apt"
}

# quietly LOG COMMAND...: shows the command's output only when it fails.
quietly() {
    local log=$1
    shift
    "$@" >"$log" 2>&1 || {
        cat "$log" >&2
        return 1
    }
}
