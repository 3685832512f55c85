# CPack runs this on each package's tree, just before it packs that.
cmake_minimum_required(VERSION 3.21)

set(prefix "${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}")
set(licenses "${prefix}/share/doc/diorama/licenses")

# What every desktop has under one name, and what has to match its drivers. docs/platforms.md lists it.
set(system_libraries "^ld-linux" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+|z|vulkan|SDL2-2\\.0|fontconfig)\\.so")

# The other shared libraries change their names from one distribution to the next, so the tarball
# takes copies, each with the licence from its Debian package.
function(copy_shared_libraries)
    file(GLOB programs "${prefix}/bin/*" "${prefix}/libexec/diorama/*")
    file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${programs} RESOLVED_DEPENDENCIES_VAR libraries
         PRE_EXCLUDE_REGEXES ${system_libraries})
    file(MAKE_DIRECTORY "${prefix}/${CPACK_DIORAMA_LIBRARIES}" "${licenses}")
    foreach(library ${libraries})
        cmake_path(GET library FILENAME name)
        execute_process(COMMAND dpkg-query --search "*/${name}" OUTPUT_VARIABLE owner ERROR_QUIET)
        string(REGEX MATCH "^[^:]+" package "${owner}")
        if(NOT package)
            message(WARNING "The tarball goes without ${name}, since no Debian package has its licence.")
            continue()
        endif()
        file(REAL_PATH "${library}" real_file)
        file(COPY_FILE "${real_file}" "${prefix}/${CPACK_DIORAMA_LIBRARIES}/${name}")
        file(COPY_FILE "/usr/share/doc/${package}/copyright" "${licenses}/${package}.txt")
    endforeach()
endfunction()

# Debian's files leave the text of a common licence out, and name the system's copy.
function(copy_cited_licenses)
    file(GLOB notices "${licenses}/*.txt")
    foreach(notice ${notices})
        file(READ "${notice}" text)
        string(REGEX MATCHALL "/usr/share/common-licenses/[-.A-Za-z0-9]*[A-Za-z0-9]" cited "${text}")
        foreach(license ${cited})
            cmake_path(GET license FILENAME name)
            if(EXISTS "${license}")
                file(COPY_FILE "${license}" "${licenses}/${name}")
            endif()
        endforeach()
    endforeach()
endfunction()

if(CPACK_GENERATOR STREQUAL TGZ)
    copy_shared_libraries()
endif()
copy_cited_licenses()
