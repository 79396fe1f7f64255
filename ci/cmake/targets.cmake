# Turns warnings on for `target`, and compiles the given sources one folder at a time: parsing library headers is
# most of the build, and this does it once a folder. File-local names must therefore differ within a folder.
function(apply_house_rules target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    foreach(source IN LISTS ARGN)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(RELATIVE_PATH folder BASE_DIRECTORY "${PROJECT_SOURCE_DIR}")
        string(MAKE_C_IDENTIFIER "${folder}" group)
        set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${group})
    endforeach()

    if(MSVC)
        set(warnings /W3 /utf-8 $<$<BOOL:${LOADLINT_WERROR}>:/WX>)
    else()
        # Designated initialisers leave fields out on purpose. GCC 12 reports overlaps in std::string that are none,
        # and takes a source file that is included with its folder for a header.
        set(warnings -Wall -Wextra -Wpedantic -Wno-missing-field-initializers
            "$<$<CXX_COMPILER_ID:GNU>:-Wno-restrict;-Wno-subobject-linkage>" $<$<BOOL:${LOADLINT_WERROR}>:-Werror>)
    endif()
    target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:${warnings}>")
endfunction()
