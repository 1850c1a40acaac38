find_package(GTest REQUIRED)

# gloam_tests(FOLDER LIBRARY...): one test program from tests/FOLDER.
function(gloam_tests folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    add_executable(${folder}_tests ${sources})
    target_link_libraries(${folder}_tests PRIVATE gloam_test_support ${ARGN} GTest::gmock_main)
    # Test code waits for the device or the library, so optimising it harder only slows the build.
    target_compile_options(${folder}_tests PRIVATE -O1)
    add_test(NAME ${folder} COMMAND ${folder}_tests --gtest_brief=1 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()

add_library(gloam_test_support STATIC support/files.cpp)
target_include_directories(gloam_test_support PUBLIC .)
target_link_libraries(gloam_test_support PUBLIC gloam_base GTest::gmock)

gloam_tests(io gloam_io)
gloam_tests(sample gloam_sample)
