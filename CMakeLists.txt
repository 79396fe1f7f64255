cmake_minimum_required(VERSION 3.22)
project(loadlint VERSION 0.1.0 LANGUAGES C CXX)

option(LOADLINT_TESTS "Build the test suite" OFF)
option(LOADLINT_WERROR "Treat compiler warnings as errors" OFF)
set(LOADLINT_UNITY LAYER CACHE STRING
    "What is compiled as one file: a LAYER builds fastest, a FOLDER rebuilds fastest, and OFF finds missing includes")

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG")

if(MINGW)
    include(ci/windows/libraries.cmake)
else()
    include(ci/cmake/dependencies.cmake)
endif()
include(ci/cmake/targets.cmake)
include(ci/cmake/rule_list.cmake)

add_compile_definitions(LOADLINT_VERSION="${PROJECT_VERSION}")
write_rule_list("${PROJECT_BINARY_DIR}/rule_list.cpp")
add_precompiled_header()

# The generated parsers and all layers, for the program and the tests.
file(GLOB parsers CONFIGURE_DEPENDS grammars/*/generated/parser.c)
add_library(loadlint_core STATIC ${parsers})
target_link_libraries(loadlint_core PUBLIC loadlint_dependencies)
set_target_properties(loadlint_core PROPERTIES LINKER_LANGUAGE CXX)

add_layer_headers(grammars grammars)
add_layer(linter/source)
add_layer(linter/model USES source)
add_layer(linter/semantic USES model)
add_layer(linter/readers USES semantic grammars)
add_layer(linter/analysis USES semantic)
add_layer(checks USES analysis SOURCES "${PROJECT_BINARY_DIR}/rule_list.cpp")
add_layer(linter/report USES checks)
add_layer(linter/engine USES checks readers)
add_layer(linter/ide USES engine report)
add_layer(linter/lsp USES ide)
add_layer(linter/cli USES lsp)

inline_generously(model semantic readers checks)

add_executable(loadlint linter/cli/main.cpp)
target_link_libraries(loadlint PRIVATE loadlint_core)
enable_warnings(loadlint)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND CMAKE_BUILD_TYPE STREQUAL "Release")
    # Loading the shared C++ runtime takes longer than checking a file.
    target_link_options(loadlint PRIVATE -static-libstdc++ -static-libgcc LINKER:--as-needed
        # The C library stays shared, since iconv loads its modules. This lets the program start on glibc 2.35.
        LINKER:--defsym=arc4random=loadlint_arc4random,--defsym=arc4random_buf=loadlint_arc4random_buf)
elseif(MINGW)
    include(ci/windows/resources.cmake)
endif()

include(ci/cmake/packaging.cmake)

if(LOADLINT_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
