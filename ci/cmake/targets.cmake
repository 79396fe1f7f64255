if(NOT LOADLINT_UNITY)
    # A precompiled header hides a missing include as well as a unity build does.
    set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)
endif()

# What differs between systems lies in folders named posix and windows.
if(WIN32)
    set(other_system_sources "/posix/[^/]*$")
else()
    set(other_system_sources "/windows/[^/]*$")
endif()

# usage: compile_together(TARGET LAYER|FOLDER source...)
# Compiles all the sources as one file, or those of each folder, so that headers are parsed and templates optimised
# once. File-local names must therefore differ among them.
function(compile_together target unit)
    if(NOT LOADLINT_UNITY)
        return()
    endif()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    foreach(source IN LISTS ARGN)
        set(group ${target})
        if(unit STREQUAL "FOLDER")
            cmake_path(GET source PARENT_PATH folder)
            cmake_path(RELATIVE_PATH folder BASE_DIRECTORY "${PROJECT_SOURCE_DIR}")
            string(MAKE_C_IDENTIFIER "${folder}" group)
        endif()
        set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()

function(enable_warnings target)
    # Designated initialisers leave fields out on purpose. GCC 12 reports overlaps in std::string that are none,
    # takes a source file that is included with its neighbours for a header, and takes the move of an empty
    # absl::InlinedVector for a read of its unused storage.
    set(warnings -Wall -Wextra -Wpedantic -Wno-missing-field-initializers
        "$<$<CXX_COMPILER_ID:GNU>:-Wno-restrict;-Wno-subobject-linkage;-Wno-maybe-uninitialized>"
        $<$<BOOL:${LOADLINT_WERROR}>:-Werror>)
    target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:${warnings}>")
endfunction()

# The library headers that nearly every folder includes, precompiled once for all layers.
function(add_precompiled_header)
    file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/precompiled.cpp" CONTENT "")
    add_library(loadlint_precompiled OBJECT "${PROJECT_BINARY_DIR}/precompiled.cpp")
    target_link_libraries(loadlint_precompiled PRIVATE loadlint_dependencies)
    target_precompile_headers(loadlint_precompiled PRIVATE
        <algorithm> <chrono> <deque> <filesystem> <functional> <map> <memory> <optional> <set> <span> <string>
        <unordered_map> <unordered_set> <variant> <vector>
        <absl/container/flat_hash_map.h> <absl/container/flat_hash_set.h> <absl/container/inlined_vector.h>
        <fmt/format.h>)
    enable_warnings(loadlint_precompiled)
endfunction()

# Defines loadlint_<name>_headers, whose include path has a link to `folder` and nothing beside it.
function(add_layer_headers name folder)
    cmake_path(GET folder PARENT_PATH parent)
    if(CMAKE_HOST_WIN32)
        # Making links needs a privilege there, so the layers are left to other systems to enforce.
        set(root "${PROJECT_SOURCE_DIR}/${parent}")
    else()
        set(root "${PROJECT_BINARY_DIR}/layers/${name}/${parent}")
        file(MAKE_DIRECTORY "${root}")
        file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${folder}" "${root}/${name}" SYMBOLIC)
    endif()
    add_library(loadlint_${name}_headers INTERFACE)
    target_include_directories(loadlint_${name}_headers INTERFACE "${root}")
endfunction()

# usage: add_layer(FOLDER [USES layer...] [SOURCES file...])
# Compiles a folder into loadlint_core. It can include its own headers, and those of the layers that it uses, directly
# or not. Layers share only headers, so they compile side by side.
function(add_layer folder)
    cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES;SOURCES")
    cmake_path(GET folder FILENAME name)
    add_layer_headers(${name} ${folder})
    foreach(used IN LISTS layer_USES)
        target_link_libraries(loadlint_${name}_headers INTERFACE loadlint_${used}_headers)
    endforeach()
    target_link_libraries(loadlint_core PUBLIC loadlint_${name}_headers)

    file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${folder}/*.cpp")
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$|${other_system_sources}")
    if(NOT sources)
        return()
    endif()
    add_library(loadlint_${name} OBJECT ${sources} ${layer_SOURCES})
    target_link_libraries(loadlint_${name} PRIVATE loadlint_${name}_headers loadlint_dependencies)
    target_precompile_headers(loadlint_${name} REUSE_FROM loadlint_precompiled)
    enable_warnings(loadlint_${name})
    compile_together(loadlint_${name} ${LOADLINT_UNITY} ${sources})
    target_sources(loadlint_core PRIVATE $<TARGET_OBJECTS:loadlint_${name}>)
endfunction()

# usage: inline_generously(layer...)
# A layer is so large a file that GCC stops inlining even the comparison of two strings. Lifting that limit is worth
# its compile time in the layers that run for every token.
function(inline_generously)
    if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU" OR NOT CMAKE_BUILD_TYPE STREQUAL "Release")
        return()
    endif()
    foreach(layer IN LISTS ARGN)
        target_compile_options(loadlint_${layer} PRIVATE --param=inline-unit-growth=200)
        # The precompiled header would bring its own limit back.
        set_target_properties(loadlint_${layer} PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
    endforeach()
endfunction()
