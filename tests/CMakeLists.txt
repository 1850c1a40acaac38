find_package(GTest REQUIRED)

# Test code waits for the device or the library, so optimising it only slows the build.
add_compile_options(-O0)
set(CMAKE_BUILD_WITH_INSTALL_RPATH OFF)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(gloam_test_support STATIC ${support})
target_include_directories(gloam_test_support PUBLIC .)
target_link_libraries(gloam_test_support PUBLIC gloam_host GTest::gmock)
target_compile_definitions(gloam_test_support PUBLIC GLOAM_PROGRAM="$<TARGET_FILE:gloam>")
set_source_files_properties(support/pictures.cpp support/solids.cpp support/spectrum.cpp PROPERTIES COMPILE_OPTIONS -O2)  # loops over pixels

# One program for the folders that mirror src/, so that it is linked once.
set(GLOAM_TEST_FOLDERS "" CACHE STRING "Build only the tests in these folders of tests/; by default all")
file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
list(REMOVE_ITEM folders CMakeLists.txt layer studio support)
if(GLOAM_TEST_FOLDERS)
    set(folders ${GLOAM_TEST_FOLDERS})
endif()
list(TRANSFORM folders APPEND /*.cpp OUTPUT_VARIABLE patterns)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
add_executable(gloam_tests ${sources})
target_link_libraries(gloam_tests PRIVATE gloam_test_support gloam_bake gloam_sample gloam_ui GTest::gmock_main)
target_link_libraries(gloam_tests PRIVATE gloam_lighting)
target_precompile_headers(gloam_tests PRIVATE support/device_test.hpp)
add_dependencies(gloam_tests gloam)
if("api" IN_LIST folders)
    target_link_libraries(gloam_tests PRIVATE gloam_api)
endif()
if("robustness" IN_LIST folders)
    target_sources(gloam_tests PRIVATE ../fuzz/parsers.cpp ../fuzz/seeds.cpp)
    target_include_directories(gloam_tests PRIVATE ..)
    add_dependencies(gloam_tests gloam_test_shim gloam_video)
endif()
if("video" IN_LIST folders)
    add_dependencies(gloam_tests gloam_video)
endif()
if("packaging" IN_LIST folders)
    add_dependencies(gloam_tests gloam_product)
endif()

# Tests build the examples against an installed gloam. This target only gives clang-tidy and editors their flags.
add_library(gloam_examples OBJECT EXCLUDE_FROM_ALL ../examples/renderer/main.cpp)
target_link_libraries(gloam_examples PRIVATE gloam::gloam)

find_package(Vulkan REQUIRED)
add_executable(gloam_library_bench EXCLUDE_FROM_ALL ../bench/library.cpp)
target_link_libraries(gloam_library_bench PRIVATE gloam::gloam Vulkan::Vulkan)

include(GoogleTest)
gtest_discover_tests(gloam_tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
    PROPERTIES TIMEOUT 600)

add_subdirectory(layer)
if(GLOAM_STUDIO)
    add_subdirectory(studio)
endif()
