find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
gloam_sources(sources)
add_executable(gloam ${sources})
target_link_libraries(gloam PRIVATE gloam_bake gloam_grading gloam_host gloam_link gloam_render gloam_sample CLI11::CLI11 nlohmann_json::nlohmann_json)
file(RELATIVE_PATH data_from_program ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/gloam)
target_compile_definitions(gloam PRIVATE GLOAM_VERSION="${PROJECT_VERSION}" GLOAM_DATA_FROM_PROGRAM="${data_from_program}")
# The work happens in the libraries; optimising CLI11 and the JSON library only slows the build.
target_compile_options(gloam PRIVATE -O1)
# The files that use CLI11 are compiled as one, since each would pay for all of it.
file(GLOB syntax syntax/*.cpp)
set_source_files_properties(main.cpp ${syntax} PROPERTIES UNITY_GROUP syntax)
set_target_properties(gloam PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
install(TARGETS gloam)
