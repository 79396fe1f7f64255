# What loadlint.exe needs beside its code: the manifest, the time zone database, and paths in UTF-8.
target_sources(loadlint PRIVATE ci/windows/loadlint.rc)

# linter/source/windows/time_zones.cpp reads this table.
set(zone_folder /usr/share/zoneinfo)
file(GLOB_RECURSE zones RELATIVE "${zone_folder}" "${zone_folder}/*")
list(FILTER zones INCLUDE REGEX "^[A-Z]")
set(table ".section .rdata\n.globl loadlint_time_zones\nloadlint_time_zones:\n")
foreach(zone IN LISTS zones)
    file(SIZE "${zone_folder}/${zone}" size)
    string(APPEND table ".asciz \"${zone}\"\n.long ${size}\n.incbin \"${zone_folder}/${zone}\"\n")
endforeach()
file(CONFIGURE OUTPUT time_zones.s CONTENT "${table}.byte 0\n")
enable_language(ASM)
target_sources(loadlint_core PRIVATE "${PROJECT_BINARY_DIR}/time_zones.s")
set_property(SOURCE "${PROJECT_BINARY_DIR}/time_zones.s" PROPERTY OBJECT_DEPENDS "${zone_folder}/tzdata.zi")
target_link_options(loadlint_core PUBLIC LINKER:--require-defined=loadlint_use_built_in_zones)

# See linter/source/windows/narrow_paths.cpp.
set(widen _ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)
target_link_options(loadlint_core PUBLIC LINKER:--wrap=${widen})
