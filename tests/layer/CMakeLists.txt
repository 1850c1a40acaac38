find_package(Vulkan REQUIRED)
pkg_check_modules(client_xcb REQUIRED IMPORTED_TARGET xcb xcb-xinput)

file(GLOB sources CONFIGURE_DEPENDS client/*.cpp)
add_executable(gloam_test_client ${sources})
gloam_embed(gloam_test_client client_shaders client/*.glsl)
target_include_directories(gloam_test_client PRIVATE ..)
target_link_libraries(gloam_test_client PRIVATE gloam_host Vulkan::Vulkan PkgConfig::client_xcb)
# Like a game, and unlike gloam, it links the loader.
target_compile_options(gloam_test_client PRIVATE -UVK_NO_PROTOTYPES)

file(GLOB sources CONFIGURE_DEPENDS shim/*.cpp)
add_library(gloam_test_shim MODULE ${sources})
target_include_directories(gloam_test_shim PRIVATE ..)
target_link_libraries(gloam_test_shim PRIVATE gloam_options Vulkan::Headers)
file(GENERATE OUTPUT shim/manifest.json INPUT shim/manifest.json)

file(GLOB sources CONFIGURE_DEPENDS rig/*.cpp)
add_library(gloam_test_rig STATIC ${sources})
target_link_libraries(gloam_test_rig PUBLIC gloam_test_support GTest::gmock_main)
target_compile_definitions(gloam_test_rig PUBLIC GLOAM_BUILD_FOLDER="${PROJECT_BINARY_DIR}")
set_source_files_properties(rig/checks.cpp PROPERTIES COMPILE_OPTIONS -O2)  # loops over pixels
add_dependencies(gloam_test_rig gloam gloam_layer gloam_test_client gloam_test_shim)

# Built with the rest so that it stays in step, but only games/run starts it.
add_executable(gloam_games_tests games/games_test.cpp)
target_link_libraries(gloam_games_tests PRIVATE gloam_test_rig)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(gloam_layer_tests ${sources})
target_link_libraries(gloam_layer_tests PRIVATE gloam_test_rig)
target_precompile_headers(gloam_layer_tests PRIVATE rig/game_test.hpp)

include(GoogleTest)
gtest_discover_tests(gloam_layer_tests TEST_PREFIX layer/ DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
    PROPERTIES TIMEOUT 600)
