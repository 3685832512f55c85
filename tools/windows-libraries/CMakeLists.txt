# Builds the source packages under SOURCES that have no usable CMake project of their own.
cmake_minimum_required(VERSION 3.21)
project(windows_libraries C CXX)

file(GLOB zlib_folder "${SOURCES}/zlib-*/zlib.h")
file(GLOB deflate_folder "${SOURCES}/libdeflate-*/libdeflate.h")
file(GLOB imgui_folder "${SOURCES}/imgui-*/imgui.h")
foreach(folder zlib_folder deflate_folder imgui_folder)
    cmake_path(GET ${folder} PARENT_PATH ${folder})
endforeach()

file(GLOB sources "${zlib_folder}/*.c")
add_library(z STATIC ${sources})

file(GLOB sources "${deflate_folder}/lib/*.c" "${deflate_folder}/lib/x86/*.c")
add_library(deflate STATIC ${sources})
target_include_directories(deflate PRIVATE "${deflate_folder}")

# Debian strips Dear ImGui's copies of the stb headers.
foreach(pair "rectpack;rect_pack" "truetype;truetype" "textedit;textedit")
    list(GET pair 0 theirs)
    list(GET pair 1 original)
    if(NOT EXISTS "${imgui_folder}/imstb_${theirs}.h")
        file(WRITE "${imgui_folder}/imstb_${theirs}.h" "#include <stb/stb_${original}.h>\n")
    endif()
endforeach()
file(GLOB sources "${imgui_folder}/*.cpp")
add_library(imgui STATIC ${sources})
target_include_directories(imgui PRIVATE "${CMAKE_INSTALL_PREFIX}/include")

install(TARGETS z deflate imgui)
install(FILES "${zlib_folder}/zlib.h" "${zlib_folder}/zconf.h" "${deflate_folder}/libdeflate.h"
              "${imgui_folder}/imgui.h" "${imgui_folder}/imconfig.h" TYPE INCLUDE)
