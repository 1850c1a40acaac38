cmake_minimum_required(VERSION 4.4)
project(gloam VERSION 0.2.0 DESCRIPTION "Real-time HDR post-processing" LANGUAGES C CXX)

set(CMAKE_C_STANDARD 23)
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)  # there are none, and scanning would read every file twice
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

# A project that adds gloam gets the library alone.
include(CMakeDependentOption)
option(GLOAM_CLI "Build the gloam program" ${PROJECT_IS_TOP_LEVEL})
cmake_dependent_option(GLOAM_LAYER "Build the game layer" ON GLOAM_CLI OFF)
cmake_dependent_option(GLOAM_VIDEO "Build the video module, which needs FFmpeg" ON GLOAM_CLI OFF)
cmake_dependent_option(GLOAM_STUDIO "Build the studio" ON GLOAM_CLI OFF)
cmake_dependent_option(GLOAM_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL} "GLOAM_LAYER;GLOAM_VIDEO" OFF)
option(GLOAM_LAYER_ONLY "Build only the game layer" OFF)
option(GLOAM_WERROR "Treat warnings as errors" ${PROJECT_IS_TOP_LEVEL})

# The layer alone is also built by an older compiler: see cmake/toolchain-32.cmake.
if(NOT GLOAM_LAYER_ONLY AND CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
    message(FATAL_ERROR "gloam needs GCC 16, and ${CMAKE_CXX_COMPILER} is ${CMAKE_CXX_COMPILER_VERSION}. Set CXX.")
endif()

find_package(Threads REQUIRED)
include(GNUInstallDirs)
include(cmake/Targets.cmake)
if(PROJECT_IS_TOP_LEVEL AND NOT GLOAM_LAYER_ONLY)
    include(cmake/Runtime.cmake)
endif()

# Everything that is installed.
add_custom_target(gloam_product)

# The core and the layer need only headers and ImGui, so that they build for 32 bits too.
gloam_add(src/base src/color src/look src/graph src/effects src/gpu)
if(GLOAM_CLI)
    gloam_add(src/grading apps/link)
endif()
if(GLOAM_LAYER OR GLOAM_STUDIO)
    gloam_add(src/ui)
endif()
if(GLOAM_LAYER)
    gloam_add(apps/layer)
endif()
if(GLOAM_LAYER_ONLY)
    return()
endif()

find_package(PkgConfig REQUIRED)
gloam_add(src/io src/reshade src/host src/api)
if(GLOAM_CLI)
    gloam_add(src/lighting src/scene src/bake src/render src/sample apps/cli packaging)
endif()
if(GLOAM_VIDEO)
    gloam_add(src/video)
endif()

if(GLOAM_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
