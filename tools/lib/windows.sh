# Cross-builds the libraries of the Windows program from Debian 12's source packages. They are the
# same on every host, so that one recipe serves them all.
# shellcheck shell=bash
# shellcheck disable=SC2154 # The scripts that source this file set root.

# cross_build SOURCE CMAKE-ARGS...: builds one CMake project and installs it under $prefix.
cross_build() {
    local source=$1 binary
    shift
    binary=$(mktemp -d "$work/build.XXXXXX")
    say "Building $(basename "$source") for Windows"
    quietly "$work/log" cmake -S "$source" -B "$binary" -G Ninja -DCMAKE_BUILD_TYPE=Release \
        --toolchain "$root/tools/cmake/mingw.cmake" -DCMAKE_FIND_ROOT_PATH="$prefix" \
        -DCMAKE_INSTALL_PREFIX="$prefix" -DBUILD_SHARED_LIBS=OFF \
        -DCMAKE_POLICY_VERSION_MINIMUM=3.5 "$@"
    quietly "$work/log" cmake --build "$binary" --target install
}

cross_build_assimp() {
    local source format importers=()
    source=$(echo "$work"/assimp-*/)
    # Debian's packaging strips minizip and adds Draco, which assimp needs only for glTF 2.0.
    patch -s -R -p1 -d "$source" <"$source/debian/patches/use-system-libdraco.patch"
    cp -r "$work"/zlib-*/contrib/minizip "$source/contrib/unzip"
    touch "$source/contrib/unzip/crypt.c"
    for format in GLTF OBJ FBX STL PLY COLLADA; do
        importers+=("-DASSIMP_BUILD_${format}_IMPORTER=ON")
    done
    cross_build "$source" "${importers[@]}" -DASSIMP_BUILD_ALL_IMPORTERS_BY_DEFAULT=OFF \
        -DASSIMP_NO_EXPORT=ON -DASSIMP_BUILD_TESTS=OFF -DASSIMP_BUILD_ASSIMP_TOOLS=OFF \
        -DASSIMP_WARNINGS_AS_ERRORS=OFF -DASSIMP_BUILD_MINIZIP=ON -DASSIMP_BUILD_ZLIB=OFF \
        -DCMAKE_CXX_FLAGS="-isystem '$prefix/include' -isystem '$prefix/include/stb'"
}

# Prints the folder that holds the libraries, building them first if this recipe has not run yet.
windows_libraries() {
    local recipe prefix work package
    recipe=$(cat "${BASH_SOURCE[0]}" "$root/tools/windows-libraries/CMakeLists.txt" | cksum)
    prefix="${XDG_CACHE_HOME:-$HOME/.cache}/diorama-build/windows-${recipe%% *}"
    if [ ! -e "$prefix/done" ]; then
        work="$prefix/work"
        rm -rf "$prefix"
        mkdir -p "$prefix"/{include,licenses} "$work"
        private_apt "$work" deb-src bookworm \
            source libsdl2 assimp cjson imgui meshoptimizer libdeflate zlib draco libwebp tinyexr
        for package in "$work"/*/; do
            cp "$package/debian/copyright" "$prefix/licenses/$(basename "${package%-*}").txt"
        done
        # These are headers alone, so the host's copies serve.
        cp -rL /usr/include/{cglm,stb,directx,xxhash.h,utf8,utf8.h} "$prefix/include"
        for package in libcglm-dev libstb-dev directx-headers-dev libxxhash-dev libutfcpp-dev \
            mingw-w64-common gcc-mingw-w64-base; do
            cp "/usr/share/doc/$package/copyright" "$prefix/licenses/${package%-dev}.txt"
        done
        cross_build "$root/tools/windows-libraries" -DSOURCES="$work"
        cross_build "$work"/cjson-*/ -DENABLE_CJSON_TEST=OFF -DENABLE_CUSTOM_COMPILER_FLAGS=OFF
        cross_build "$work"/meshoptimizer-*/
        cross_build "$work"/libsdl2-*/ -DSDL_SHARED=OFF -DSDL_TEST=OFF -DSDL_AUDIO=OFF \
            -DSDL_RENDER=OFF -DSDL_HAPTIC=OFF -DSDL_SENSOR=OFF -DSDL_OPENGL=OFF -DSDL_OPENGLES=OFF
        cross_build_assimp
        rm -rf "$work"
        touch "$prefix/done"
    fi
    printf '%s\n' "$prefix"
}
