cmake_minimum_required(VERSION 4.4)
project(renderer LANGUAGES CXX)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

find_package(gloam 0.2 REQUIRED)
find_package(Vulkan REQUIRED)
add_executable(renderer main.cpp)
target_link_libraries(renderer PRIVATE gloam::gloam Vulkan::Vulkan)
