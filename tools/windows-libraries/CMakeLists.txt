# Builds the source packages under SOURCES that have no usable CMake project of their own, or of
# which only the decoder is needed.
cmake_minimum_required(VERSION 3.21)
project(windows_libraries C CXX)

file(GLOB zlib_folder "${SOURCES}/zlib-*/zlib.h")
file(GLOB deflate_folder "${SOURCES}/libdeflate-*/libdeflate.h")
file(GLOB imgui_folder "${SOURCES}/imgui-*/imgui.h")
file(GLOB exr_folder "${SOURCES}/tinyexr-*/tinyexr.h")
file(GLOB webp_folder "${SOURCES}/libwebp-*/src")
file(GLOB draco_folder "${SOURCES}/draco-*/src/draco")
foreach(folder zlib_folder deflate_folder imgui_folder exr_folder webp_folder draco_folder)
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

add_library(tinyexr STATIC "${exr_folder}/tinyexr.cc")
target_include_directories(tinyexr PRIVATE "${zlib_folder}")

file(GLOB sources "${webp_folder}/src/dec/*.c" "${webp_folder}/src/dsp/*.c" "${webp_folder}/src/utils/*.c")
list(FILTER sources EXCLUDE REGEX "(enc|cost|ssim|mips|msa|neon)[^/]*$")
add_library(webp STATIC ${sources})
target_include_directories(webp PRIVATE "${webp_folder}")

# Draco's own build writes this header. These features are all that glTF allows.
file(WRITE "${draco_folder}/draco/draco_features.h" [[
#define DRACO_MESH_COMPRESSION_SUPPORTED
#define DRACO_NORMAL_ENCODING_SUPPORTED
#define DRACO_STANDARD_EDGEBREAKER_SUPPORTED
#define DRACO_PREDICTIVE_EDGEBREAKER_SUPPORTED
#define DRACO_BACKWARDS_COMPATIBILITY_SUPPORTED
]])
file(GLOB_RECURSE sources "${draco_folder}/draco/*.cc")
list(FILTER sources INCLUDE REGEX "/src/draco/(attributes|compression|core|mesh|metadata|point_cloud)/")
list(FILTER sources EXCLUDE REGEX
     "(test|encode\\.|_encod|kd_tree|builder|stripifier|cleanup|splitter|equivalent|mesh_utils)[^/]*$")
add_library(draco STATIC ${sources})
target_include_directories(draco PRIVATE "${draco_folder}")
target_compile_options(draco PRIVATE "SHELL:-include cstdint")

install(TARGETS z deflate imgui tinyexr webp draco)
install(DIRECTORY "${draco_folder}/draco" "${webp_folder}/src/webp" TYPE INCLUDE FILES_MATCHING PATTERN *.h)
install(FILES "${zlib_folder}/zlib.h" "${zlib_folder}/zconf.h" "${deflate_folder}/libdeflate.h"
              "${imgui_folder}/imgui.h" "${imgui_folder}/imconfig.h" "${exr_folder}/tinyexr.h"
        TYPE INCLUDE)
