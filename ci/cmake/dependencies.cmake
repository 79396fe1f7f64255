# Defines loadlint_dependencies. Archives are preferred, so that the program is one file and starts at once.
find_package(Threads REQUIRED)
find_package(Iconv REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(CLI11 REQUIRED)
find_path(TOML_INCLUDE_DIR toml++/toml.h REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

set(usual_suffixes ${CMAKE_FIND_LIBRARY_SUFFIXES})
list(PREPEND CMAKE_FIND_LIBRARY_SUFFIXES ${CMAKE_STATIC_LIBRARY_SUFFIX})
pkg_check_modules(libraries REQUIRED IMPORTED_TARGET tree-sitter pugixml absl_time absl_flat_hash_map absl_flat_hash_set minizip zlib expat re2)
set(CMAKE_FIND_LIBRARY_SUFFIXES ${usual_suffixes})

add_library(loadlint_dependencies INTERFACE)
target_include_directories(loadlint_dependencies SYSTEM
    INTERFACE ${TOML_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR})
target_link_libraries(loadlint_dependencies INTERFACE
    PkgConfig::libraries nlohmann_json::nlohmann_json CLI11::CLI11 Iconv::Iconv Threads::Threads
    # Debian ships no archive of fmt; other builds link it, which compiles faster.
    $<IF:$<CONFIG:Release>,fmt::fmt-header-only,fmt::fmt>)
