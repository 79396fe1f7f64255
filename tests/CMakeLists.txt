find_package(Catch2 REQUIRED)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *_test.cpp support/*.cpp)
add_executable(loadlint_tests ${test_sources})
target_include_directories(loadlint_tests PRIVATE .)
target_link_libraries(loadlint_tests PRIVATE loadlint_core Catch2::Catch2WithMain)
apply_house_rules(loadlint_tests ${test_sources})
add_test(NAME unit COMMAND loadlint_tests WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
