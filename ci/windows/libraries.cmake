# Defines loadlint_dependencies for MinGW. The libraries are built from the Debian source packages that ci/package has
# unpacked into LOADLINT_LIBRARY_SOURCES, so they have the versions and patches of the Linux build.
set(LOADLINT_LIBRARY_SOURCES "${PROJECT_BINARY_DIR}/sources" CACHE PATH "Holds a folder for each source package")
set(sources "${LOADLINT_LIBRARY_SOURCES}")

set(ABSL_PROPAGATE_CXX_STD ON)
set(RE2_BUILD_TESTING OFF CACHE BOOL "")
foreach(folder abseil pugixml re2)
    add_subdirectory("${sources}/${folder}" "libraries/${folder}" EXCLUDE_FROM_ALL SYSTEM)
endforeach()

# These have no CMake project, or in expat's case one that does not fit Debian's patches.
add_library(tree_sitter STATIC "${sources}/tree-sitter/lib/src/lib.c")
target_include_directories(tree_sitter SYSTEM
    PUBLIC "${sources}/tree-sitter/lib/include" PRIVATE "${sources}/tree-sitter/lib/src")
set(minizip "${sources}/zlib/contrib/minizip")
add_library(minizip STATIC "${minizip}/ioapi.c" "${minizip}/unzip.c" "${minizip}/zip.c")
target_link_libraries(minizip PUBLIC z)
set(expat "${sources}/expat/expat/lib")
add_library(expat STATIC "${expat}/xmlparse.c" "${expat}/xmlrole.c" "${expat}/xmltok.c")
file(CONFIGURE OUTPUT libraries/expat/expat_config.h CONTENT "")
target_include_directories(expat SYSTEM PUBLIC "${expat}" PRIVATE "${PROJECT_BINARY_DIR}/libraries/expat")
target_compile_definitions(expat
    PUBLIC XML_STATIC PRIVATE BYTEORDER=1234 XML_CONTEXT_BYTES=1024 XML_DTD=1 XML_GE=1 XML_NS=1)

# Libraries that are only headers serve every system. Links keep the rest of /usr/include out of sight.
set(headers "${PROJECT_BINARY_DIR}/libraries/include")
file(MAKE_DIRECTORY "${headers}")
file(CREATE_LINK "${minizip}" "${headers}/minizip" SYMBOLIC)
foreach(name CLI catch2 fmt nlohmann toml++ xxhash.h)
    file(CREATE_LINK "/usr/include/${name}" "${headers}/${name}" SYMBOLIC)
endforeach()

add_library(loadlint_dependencies INTERFACE)
target_include_directories(loadlint_dependencies SYSTEM INTERFACE "${headers}")
target_compile_definitions(loadlint_dependencies INTERFACE FMT_HEADER_ONLY NOMINMAX NOGDI WIN32_LEAN_AND_MEAN)
target_link_libraries(loadlint_dependencies INTERFACE
    absl::flat_hash_map absl::flat_hash_set absl::strings absl::time expat minizip pugixml::static re2 tree_sitter)

file(CONFIGURE OUTPUT libraries/catch_main.cpp CONTENT "#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>\n")
add_library(catch_main STATIC EXCLUDE_FROM_ALL "${PROJECT_BINARY_DIR}/libraries/catch_main.cpp")
target_include_directories(catch_main SYSTEM PRIVATE "${headers}")
add_library(Catch2::Catch2WithMain ALIAS catch_main)
