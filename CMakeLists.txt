cmake_minimum_required(VERSION 3.21)
project(Diorama VERSION 1.1.0 LANGUAGES C CXX
        DESCRIPTION "A Direct3D 12 scene viewer in which the text file is the editor")

option(DIORAMA_WARNINGS_AS_ERRORS "Fail the build on a warning" OFF)
option(DIORAMA_TESTS "Build the tests" OFF)
set(DIORAMA_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
set(DIORAMA_HOST_BUILD "" CACHE PATH "A finished build of the same source, whose compiled shaders this one copies")
set(DIORAMA_LICENSES "" CACHE PATH "A folder of licences of the libraries that are linked in")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 11)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)

if(MSVC)
    add_compile_options(/W3 /utf-8 $<$<BOOL:${DIORAMA_WARNINGS_AS_ERRORS}>:/WX>)
    add_compile_definitions(_CRT_SECURE_NO_WARNINGS NOMINMAX)
else()
    add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wvla -Wcast-qual -fno-math-errno
                        $<$<BOOL:${DIORAMA_WARNINGS_AS_ERRORS}>:-Werror>)
    link_libraries(m)
endif()
if(DIORAMA_SANITIZE)
    add_compile_options(-g -fsanitize=${DIORAMA_SANITIZE} -fno-sanitize-recover=all)
    add_link_options(-fsanitize=${DIORAMA_SANITIZE})
endif()
if(MINGW)
    add_link_options(-static -s)
endif()
add_compile_definitions(DIORAMA_VERSION="${PROJECT_VERSION}")
add_compile_definitions(DIORAMA_C) # Tells the headers in shaders/shared that it is not HLSL.
include_directories(src shaders)
include(tools/cmake/dependencies.cmake)

# One library a folder of src. Each links only those before it.
function(diorama_layer name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/${name}/*.c src/${name}/*.cpp)
    list(FILTER sources EXCLUDE REGEX "(_${other_platform}|/main)\\.c$")
    list(FILTER sources EXCLUDE REGEX "/src/(asset/(importer|decoder)|shader/compiler)/[^/]*$") # The helpers.
    add_library(diorama_${name} STATIC ${sources})
    target_link_libraries(diorama_${name} PUBLIC ${ARGN})
endfunction()

diorama_layer(base Threads::Threads header_libraries)
diorama_layer(syntax diorama_base ${CJSON_LIBRARIES})
diorama_layer(format diorama_syntax)
diorama_layer(scene diorama_format)
diorama_layer(edit diorama_scene)
diorama_layer(asset diorama_scene meshoptimizer::meshoptimizer deflate_library exr_library)
diorama_layer(shader diorama_base direct3d)
diorama_layer(stage diorama_edit diorama_asset diorama_shader)
diorama_layer(export diorama_stage)
diorama_layer(frame diorama_stage)
diorama_layer(gpu diorama_shader)
diorama_layer(render diorama_frame diorama_gpu)
diorama_layer(studio diorama_render diorama_export font_library)
diorama_layer(viewer diorama_studio ${sdl_library} imgui_library)
diorama_layer(lsp diorama_viewer)
diorama_layer(cli diorama_lsp)

add_executable(diorama src/cli/main.c)
target_link_libraries(diorama PRIVATE diorama_cli)

# The helpers run code that we don't own, each in a process of its own.
function(diorama_helper name folder)
    file(GLOB sources CONFIGURE_DEPENDS src/${folder}/*.c src/${folder}/*.cpp)
    add_executable(${name} ${sources})
    target_link_libraries(${name} PRIVATE ${ARGN})
    add_dependencies(diorama ${name})
endfunction()

diorama_helper(diorama-import asset/importer diorama_asset assimp::assimp)
diorama_helper(diorama-decode asset/decoder diorama_asset draco_library webp_library)
diorama_helper(diorama-compile shader/compiler diorama_shader)

# The public library. It is shared so that only the diorama_ names leave it.
file(GLOB api_sources CONFIGURE_DEPENDS src/api/*.c)
add_library(diorama_library SHARED ${api_sources})
target_link_libraries(diorama_library PRIVATE diorama_asset)
set_target_properties(diorama_library PROPERTIES OUTPUT_NAME diorama EXPORT_NAME diorama PREFIX lib
    VERSION ${PROJECT_VERSION} SOVERSION 1 C_VISIBILITY_PRESET default WINDOWS_EXPORT_ALL_SYMBOLS ON)
if(MINGW)
    target_link_options(diorama_library PRIVATE -Wl,--exclude-libs,ALL)
endif()

# The program finds its data in the build's folder, and in share/diorama once installed. Windows lets
# few users make links, and then every build copies the folders.
set(data "${PROJECT_BINARY_DIR}/data")
file(MAKE_DIRECTORY "${data}")
foreach(folder shaders scenes assets)
    file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${folder}" "${data}/${folder}" SYMBOLIC RESULT linked)
    if(NOT linked EQUAL 0)
        add_custom_target(copy_${folder} ALL VERBATIM
            COMMAND ${CMAKE_COMMAND} -E copy_directory "${PROJECT_SOURCE_DIR}/${folder}" "${data}/${folder}")
    endif()
endforeach()
if(DIORAMA_HOST_BUILD)
    set(shader_inputs "${DIORAMA_HOST_BUILD}/shader-cache.stamp")
    set(fill_cache ${CMAKE_COMMAND} -E copy_directory "${DIORAMA_HOST_BUILD}/data/shader-cache")
else()
    add_executable(diorama-compile-shaders tools/compile_shaders.c)
    target_link_libraries(diorama-compile-shaders PRIVATE diorama_shader)
    add_dependencies(diorama-compile-shaders diorama-compile)
    file(GLOB_RECURSE shader_inputs CONFIGURE_DEPENDS shaders/*)
    list(APPEND shader_inputs diorama-compile-shaders)
    # The limits are meant for a user's shader. FXC may take long over ours, on a slow machine.
    set(fill_cache ${CMAKE_COMMAND} -E env DIORAMA_LIMIT_SCALE=20
        $<TARGET_FILE:diorama-compile-shaders> "${PROJECT_SOURCE_DIR}/shaders")
endif()
add_custom_command(OUTPUT shader-cache.stamp DEPENDS ${shader_inputs}
    COMMAND ${CMAKE_COMMAND} -E rm -rf "${data}/shader-cache" # No stale entry is shipped.
    COMMAND ${CMAKE_COMMAND} -E make_directory "${data}/shader-cache"
    COMMAND ${fill_cache} "${data}/shader-cache"
    COMMAND ${CMAKE_COMMAND} -E touch shader-cache.stamp
    COMMENT "Compiling the built-in shaders" VERBATIM)
add_custom_target(shader_cache ALL DEPENDS shader-cache.stamp)

if(WIN32)
    add_executable(diorama-dxc EXCLUDE_FROM_ALL tools/dxc/check_windows.c)
    target_link_libraries(diorama-dxc PRIVATE diorama_shader)
else()
    add_executable(diorama-baseline tools/benchmark/baseline.c)
    target_link_libraries(diorama-baseline PRIVATE diorama_frame)

    add_executable(diorama-describe tools/describe_commands.c)
    target_link_libraries(diorama-describe PRIVATE diorama_cli)
    set(templates "${PROJECT_SOURCE_DIR}/tools/package")
    add_custom_command(OUTPUT diorama.1 completion.sh
        DEPENDS diorama-describe "${templates}/diorama.1.in" "${templates}/completion.sh.in"
        COMMAND diorama-describe man "${templates}/diorama.1.in" > diorama.1
        COMMAND diorama-describe completion "${templates}/completion.sh.in" > completion.sh
        COMMENT "Writing the man page and the completion")
    add_custom_target(descriptions ALL DEPENDS diorama.1 completion.sh)
endif()

include(tools/cmake/packaging.cmake)
if(DIORAMA_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
