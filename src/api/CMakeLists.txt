gloam_sources(sources)
add_library(gloam_api SHARED ${sources})
target_sources(gloam_api PUBLIC FILE_SET HEADERS BASE_DIRS ${PROJECT_SOURCE_DIR}/include
    FILES ${PROJECT_SOURCE_DIR}/include/gloam/gloam.h ${PROJECT_SOURCE_DIR}/include/gloam/gloam.hpp)
target_compile_definitions(gloam_api PRIVATE GLOAM_VERSION="${PROJECT_VERSION}")
target_link_libraries(gloam_api PRIVATE gloam_host)
target_link_options(gloam_api PRIVATE LINKER:--as-needed,--no-undefined,--gc-sections
                                      LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
# Before 1.0, a minor release may change the structures.
set_target_properties(gloam_api PROPERTIES OUTPUT_NAME gloam EXPORT_NAME c VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
add_dependencies(gloam_product gloam_api)

# gloam::c is the same library for a project that stays with an older C++, and so with the C API.
add_library(gloam_cxx INTERFACE)
target_link_libraries(gloam_cxx INTERFACE gloam_api)
target_compile_features(gloam_cxx INTERFACE cxx_std_23)
set_target_properties(gloam_cxx PROPERTIES EXPORT_NAME gloam)
add_library(gloam::gloam ALIAS gloam_cxx)
add_library(gloam::c ALIAS gloam_api)

install(TARGETS gloam_api gloam_cxx EXPORT gloam FILE_SET HEADERS INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/gloam)
install(EXPORT gloam NAMESPACE gloam:: FILE gloamConfig.cmake DESTINATION ${package_folder})
include(CMakePackageConfigHelpers)
write_basic_package_version_file(gloamConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/gloamConfigVersion.cmake DESTINATION ${package_folder})

# The paths are relative to the file, so that it is right under any prefix.
file(RELATIVE_PATH headers_from_libraries ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(gloam.pc.in gloam.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/gloam.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
