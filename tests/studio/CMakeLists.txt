add_library(gloam_deep_screen MODULE deep_screen.c)

gloam_sources(sources)
add_executable(gloam_studio_tests ${sources} ../layer/rig/process.cpp)
target_link_libraries(gloam_studio_tests PRIVATE gloam_studio gloam_test_support GTest::gmock_main)
set_source_files_properties(rig/screen.cpp PROPERTIES COMPILE_OPTIONS -O2)  # loops over pixels
add_dependencies(gloam_studio_tests gloam gloam-studio gloam_deep_screen)
target_compile_definitions(gloam_studio_tests PRIVATE GLOAM_DEEP_SCREEN="$<TARGET_FILE:gloam_deep_screen>")

gtest_discover_tests(gloam_studio_tests TEST_PREFIX studio/ DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
    PROPERTIES TIMEOUT 600)
