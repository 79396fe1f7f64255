cmake_minimum_required(VERSION 3.22)
project(loadlint VERSION 0.1.0 LANGUAGES C CXX)

option(LOADLINT_TESTS "Build the test suite" OFF)
option(LOADLINT_WERROR "Treat compiler warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG")

include(ci/cmake/dependencies.cmake)
include(ci/cmake/targets.cmake)
include(ci/cmake/rule_list.cmake)

file(GLOB parsers CONFIGURE_DEPENDS grammars/*/generated/parser.c)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS linter/*.cpp checks/*.cpp)
list(REMOVE_ITEM sources "${PROJECT_SOURCE_DIR}/linter/cli/main.cpp")
write_rule_list("${PROJECT_BINARY_DIR}/rule_list.cpp")

add_library(loadlint_core STATIC ${sources} ${parsers} "${PROJECT_BINARY_DIR}/rule_list.cpp")
target_include_directories(loadlint_core PUBLIC linter .)
target_link_libraries(loadlint_core PUBLIC loadlint_dependencies)
target_compile_definitions(loadlint_core PUBLIC LOADLINT_VERSION="${PROJECT_VERSION}")
apply_house_rules(loadlint_core ${sources})

add_executable(loadlint linter/cli/main.cpp)
target_link_libraries(loadlint PRIVATE loadlint_core)
apply_house_rules(loadlint)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND CMAKE_BUILD_TYPE STREQUAL "Release")
    # Loading the shared C++ runtime takes longer than checking a file.
    target_link_options(loadlint PRIVATE -static-libstdc++ -static-libgcc LINKER:--as-needed)
endif()

include(ci/cmake/packaging.cmake)

if(LOADLINT_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
