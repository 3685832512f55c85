# What tools/run, tools/build and tools/test share: packages, vkd3d and the CMake builds.
# shellcheck shell=bash

shopt -s inherit_errexit
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck source=tools/lib/debian.sh
. "$root/tools/lib/debian.sh"
# shellcheck source=tools/lib/windows.sh
. "$root/tools/lib/windows.sh"

# Debian 12 and 13 and Ubuntu have a vkd3d with no HLSL compiler, so Debian 14's is unpacked.
get_vkd3d() {
    local folder="$root/build/vkd3d" file
    if [ -e "$folder/done" ] || pkg-config --atleast-version=2.1 libvkd3d 2>/dev/null; then
        return
    fi
    if ! is_debian_like; then
        say "Install vkd3d 2.1 or later, with its development files, where pkg-config finds it."
        return 1
    fi
    say "Unpacking vkd3d from Debian 14 into build/vkd3d"
    rm -rf "$folder"
    private_apt "$folder" deb forky download libvkd3d-dev libvkd3d-headers
    for file in "$folder"/*.deb; do
        dpkg -x "$file" "$folder"
        rm "$file"
    done
    # The archives were built against a newer glibc, which renamed these three functions.
    for file in "$folder"/usr/lib/*/libvkd3d*.a; do
        objcopy --redefine-sym __isoc23_strtol=strtol --redefine-sym __isoc23_strtoul=strtoul \
            --redefine-sym __isoc23_sscanf=__isoc99_sscanf "$file"
    done
    touch "$folder/done"
}

set_up() {
    install_packages gcc g++ binutils cmake ninja-build pkgconf libcjson-dev libcglm-dev \
        libstb-dev libxxhash-dev libdeflate-dev libassimp-dev zlib1g-dev libmeshoptimizer-dev \
        libdraco-dev libwebp-dev libtinyexr-dev libsdl2-dev libimgui-dev libvulkan-dev \
        libfontconfig-dev mesa-vulkan-drivers
    get_vkd3d
}

# configure FOLDER CMAKE-ARGS...: does nothing unless the arguments are new.
configure() {
    local folder=$1
    shift
    mkdir -p "$folder"
    if [ "$(cat "$folder/arguments" 2>/dev/null)" != "configured $*" ]; then
        say "Building in ${folder#"$root"/}"
        quietly "$folder/log" cmake -S "$root" -B "$folder" -G Ninja "$@"
        printf 'configured %s' "$*" >"$folder/arguments"
    fi
}

# build FOLDER CMAKE-ARGS...
build() {
    configure "$@"
    quietly "$1/log" cmake --build "$1"
}

build_windows() {
    local libraries
    install_packages gcc-mingw-w64-x86-64-posix g++-mingw-w64-x86-64-posix directx-headers-dev \
        libutfcpp-dev dpkg-dev patch
    libraries=$(windows_libraries)
    build "$root/build/windows" --toolchain "$root/tools/cmake/mingw.cmake" \
        -DCMAKE_FIND_ROOT_PATH="$libraries" -DCMAKE_PREFIX_PATH=/ \
        -DDIORAMA_LICENSES="$libraries/licenses" \
        -DDIORAMA_HOST_BUILD="$root/build" "$@"
}
