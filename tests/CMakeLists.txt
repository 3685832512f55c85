find_package(cmocka CONFIG REQUIRED)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}") # Beside the shaders.

foreach(name scene rules history library)
    add_executable(test_${name} test_${name}.c)
    target_link_libraries(test_${name} PRIVATE diorama_viewer cmocka)
    add_test(NAME ${name} COMMAND test_${name})
endforeach()
set_tests_properties(scene history library PROPERTIES LABELS no-gpu)
target_sources(test_library PRIVATE ../src/scene/library.c)
target_link_options(test_library PRIVATE -Wl,--wrap=pthread_create,--wrap=sysconf)

# Debian's interpreter, which sees Debian's modules, goes before any other on the path.
find_program(python python3 HINTS /usr/bin REQUIRED)
set(with_no_gpu language write_back edits random_edits shader_messages helpers)
foreach(name ${with_no_gpu} pixels finish extremes assets gltf commands outputs window inspector changes packages)
    add_test(NAME ${name} COMMAND "${python}" -B -m unittest test_${name}
             WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "DIORAMA_BUILD=${PROJECT_BINARY_DIR}" TIMEOUT 400)
endforeach()
set_tests_properties(${with_no_gpu} PROPERTIES LABELS no-gpu)
add_test(NAME samples COMMAND diorama test "${PROJECT_SOURCE_DIR}/scenes")

if(CMAKE_C_COMPILER_ID STREQUAL Clang AND DIORAMA_SANITIZE MATCHES fuzzer-no-link)
    add_executable(fuzz_loader fuzz_loader.c)
    target_link_libraries(fuzz_loader PRIVATE diorama_scene -fsanitize=fuzzer)
else()
    add_library(fuzz_loader OBJECT fuzz_loader.c)
endif()
