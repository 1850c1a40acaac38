cmake_minimum_required(VERSION 4.4)
project(pixels LANGUAGES C)

find_package(gloam 0.2 REQUIRED)
add_executable(pixels main.c)
target_compile_features(pixels PRIVATE c_std_23)
target_link_libraries(pixels PRIVATE gloam::c)
