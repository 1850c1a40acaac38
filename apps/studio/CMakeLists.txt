find_package(glfw3 3.3 REQUIRED)
find_package(CLI11 REQUIRED)
find_path(INTER_FOLDER Inter-Regular.otf PATHS /usr/share/fonts/opentype/inter /usr/share/fonts/rsms-inter-fonts REQUIRED)

# All but main(), so that tests can reach the parts that need no window.
gloam_sources(sources)
list(FILTER sources EXCLUDE REGEX "/main.cpp$")
add_library(gloam_studio STATIC ${sources} window/fonts.c)
target_include_directories(gloam_studio PUBLIC .)
target_link_libraries(gloam_studio PUBLIC gloam_bake gloam_render gloam_sample gloam_ui PRIVATE glfw)
target_compile_definitions(gloam_studio PRIVATE GLFW_INCLUDE_NONE GLOAM_REGULAR_FONT="${INTER_FOLDER}/Inter-Regular.otf"
                                                GLOAM_BOLD_FONT="${INTER_FOLDER}/Inter-SemiBold.otf")
target_precompile_headers(gloam_studio PRIVATE $<$<COMPILE_LANGUAGE:CXX>:${CMAKE_CURRENT_SOURCE_DIR}/precompiled.hpp>)
gloam_embed(gloam_studio studio_shaders *.glsl)
# The work happens in the libraries.
target_compile_options(gloam_studio PRIVATE -O1)

# A program of its own, so that gloam starts without a window system's libraries.
add_executable(gloam-studio main.cpp)
target_link_libraries(gloam-studio PRIVATE gloam_studio CLI11::CLI11)
target_compile_options(gloam-studio PRIVATE -O0)
set_target_properties(gloam-studio PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(gloam_product gloam-studio)
install(TARGETS gloam-studio)
