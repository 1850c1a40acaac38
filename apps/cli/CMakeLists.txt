find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
gloam_sources(sources)
add_executable(gloam ${sources})
target_link_libraries(gloam PRIVATE gloam_host gloam_sample CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(gloam PRIVATE GLOAM_VERSION="${PROJECT_VERSION}")
# The work happens in the libraries; optimising CLI11 and the JSON library only slows the build.
target_compile_options(gloam PRIVATE -O1)
set_target_properties(gloam PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
