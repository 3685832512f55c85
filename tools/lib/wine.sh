# Gets what the tests need to run the Windows program.
# shellcheck shell=bash
# shellcheck disable=SC2154 # The scripts that source this file set root.

# Wine 8.0 rejects every descriptor table on a driver without descriptor indexing, which Debian 12's
# lavapipe lacks. The tests therefore give Wine the one from backports, unpacked under build/.
get_driver_for_wine() {
    local folder="$root/build/mesa"
    if [ -e "$folder/icd.json" ] || ! grep -qx 'VERSION_CODENAME=bookworm' /etc/os-release; then
        return
    fi
    say "Unpacking a newer lavapipe into build/mesa, for the tests under Wine"
    rm -rf "$folder"
    private_apt "$folder" deb bookworm-backports download mesa-vulkan-drivers
    dpkg -x "$folder"/*.deb "$folder"
    printf '{"file_format_version": "1.0.0", "ICD": {"api_version": "1.3.0", "library_path": "%s"}}\n' \
        "$(echo "$folder"/usr/lib/*/libvulkan_lvp.so)" >"$folder/icd.json"
}

has_package() {
    [ -n "$(apt-cache madison "$1")" ]
}

# Wine comes and goes from Debian's testing suite. While it is gone, Debian 13's is unpacked.
get_wine() {
    local folder="$root/build/wine-program" file
    if [ -e "$folder/done" ]; then
        return
    fi
    if ! is_debian_like || [ -n "$(command -v wine)" ] || has_package wine64; then
        install_packages wine wine64
        return
    fi
    say "Unpacking Wine from Debian 13 into build/wine-program"
    install_packages libz-mingw-w64 libunwind8 libfreetype6 libfontconfig1 libxext6
    rm -rf "$folder"
    private_apt "$folder" deb trixie download libwine wine64
    for file in "$folder"/*.deb; do
        dpkg -x "$file" "$folder"
        rm "$file"
    done
    # These links lead where its programs look when they are not in /usr.
    ln -s wine64 "$folder/usr/lib/wine/wine"
    ln -sf wineserver64 "$folder/usr/lib/wine/wineserver"
    ln -s . "$folder/usr/share/wine/wine"
    # It loads zlib as one of its own libraries, which have this mark at byte 64.
    file=$(echo "$folder"/usr/lib/*/wine/x86_64-windows)/zlib1.dll
    cp /usr/x86_64-w64-mingw32/lib/zlib1.dll "$file"
    printf 'Wine builtin DLL' | dd of="$file" bs=32 seek=2 conv=notrunc,sync status=none
    touch "$folder/done"
}
