add_library(gloam_options INTERFACE)
target_include_directories(gloam_options INTERFACE ${PROJECT_SOURCE_DIR}/src)
# Designated initialisers leave members out on purpose.
target_compile_options(gloam_options INTERFACE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                                               $<$<BOOL:${GLOAM_WERROR}>:-Werror>)

function(gloam_add)
    foreach(folder IN LISTS ARGN)
        add_subdirectory(${folder})
    endforeach()
endfunction()

# The sources of the calling folder and those below it.
function(gloam_sources variable)
    file(GLOB_RECURSE found CONFIGURE_DEPENDS *.cpp)
    set(${variable} ${found} PARENT_SCOPE)
endfunction()

# gloam_library(NAME [PUBLIC ...] [PRIVATE ...]): the calling folder as the static library gloam_NAME.
function(gloam_library name)
    gloam_sources(sources)
    add_library(gloam_${name} STATIC ${sources})
    target_link_libraries(gloam_${name} PUBLIC gloam_options ${ARGN})
endfunction()

# gloam_headers(TARGET VISIBILITY HEADER): a library of which only the headers are needed.
function(gloam_headers target visibility header)
    string(MAKE_C_IDENTIFIER "FOLDER_OF_${header}" variable)
    find_path(${variable} ${header} REQUIRED)
    target_include_directories(${target} SYSTEM ${visibility} ${${variable}})
endfunction()

# gloam_embed(TARGET FUNCTION GLOB...): defines `std::span<const EmbeddedFile> gloam::FUNCTION()` over the files.
function(gloam_embed target function)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${ARGN})
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
    set(script ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
    add_custom_command(OUTPUT ${output} DEPENDS ${files} ${script} VERBATIM
        COMMAND ${CMAKE_COMMAND} -DFUNCTION=${function} -DOUTPUT=${output} "-DFILES=${files}" -P ${script})
    target_sources(${target} PRIVATE ${output})
endfunction()
