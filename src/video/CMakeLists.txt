pkg_check_modules(ffmpeg REQUIRED IMPORTED_TARGET libavcodec>=59.24 libavformat libavutil libswresample libswscale)
gloam_sources(sources)
add_library(gloam_video MODULE ${sources})
target_link_libraries(gloam_video PRIVATE gloam_io PkgConfig::ffmpeg)
target_compile_definitions(gloam_video PRIVATE GLOAM_VERSION="${PROJECT_VERSION}")
# FFmpeg 6 deprecates what FFmpeg 5 has no other way to do.
target_compile_options(gloam_video PRIVATE -O1 -Wno-deprecated-declarations)
set_source_files_properties(ycbcr.cpp PROPERTIES COMPILE_OPTIONS "-O3;-fno-trapping-math")  # loops over pixels
target_link_options(gloam_video PRIVATE LINKER:--as-needed,--no-undefined,--gc-sections,--exclude-libs,ALL)
set_target_properties(gloam_video PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/gloam)
add_dependencies(gloam_product gloam_video)
install(TARGETS gloam_video LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/gloam)
