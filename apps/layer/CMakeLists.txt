gloam_sources(sources)
add_library(gloam_layer MODULE ${sources})
target_include_directories(gloam_layer PRIVATE .)
target_compile_definitions(gloam_layer PRIVATE GLOAM_VERSION="${PROJECT_VERSION}")
target_link_libraries(gloam_layer PRIVATE gloam_ui gloam_effects gloam_link Threads::Threads ${CMAKE_DL_LIBS})
gloam_embed(gloam_layer layer_shaders *.glsl)
target_precompile_headers(gloam_layer PRIVATE hooks/registry.hpp)

# It must load into any game, in any container: its own C++ runtime, and nothing exported but the way in.
# It is never unloaded, since its thread outlives any one Vulkan instance.
target_link_options(gloam_layer PRIVATE -static-libstdc++ -static-libgcc LINKER:--as-needed,--no-undefined,--gc-sections,-z,nodelete
                                        LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)

math(EXPR bits "8 * ${CMAKE_SIZEOF_VOID_P}")
set(GLOAM_LAYER_ROOT ${PROJECT_BINARY_DIR} CACHE PATH "The build folder whose gloam program should find this layer")
set(library_folder gloam$<$<EQUAL:${bits},32>:32>)
set_target_properties(gloam_layer PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${GLOAM_LAYER_ROOT}/lib/${library_folder} INSTALL_RPATH "")

# The manifest is in a folder that only `gloam run` shows to the loader, and finds the library from there.
set(manifests gloam/vulkan/implicit_layer.d)
set(libraries ../../../../lib)
file(READ manifest.json.in template)
string(CONFIGURE "${template}" manifest @ONLY)
file(GENERATE OUTPUT ${GLOAM_LAYER_ROOT}/share/${manifests}/gloam_${bits}.json CONTENT "${manifest}")
file(RELATIVE_PATH libraries ${CMAKE_INSTALL_FULL_DATADIR}/${manifests} ${CMAKE_INSTALL_FULL_LIBDIR})
string(CONFIGURE "${template}" manifest @ONLY)
file(GENERATE OUTPUT gloam_${bits}.json CONTENT "${manifest}")

add_dependencies(gloam_product gloam_layer)
install(TARGETS gloam_layer LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/${library_folder})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/gloam_${bits}.json DESTINATION ${CMAKE_INSTALL_DATADIR}/${manifests})
