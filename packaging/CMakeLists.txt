# What is installed beside the programs, and the .deb.

# install_manual(FORMAT NAME FOLDER...)
function(install_manual format name)
    set(file ${CMAKE_CURRENT_BINARY_DIR}/${name})
    add_custom_command(OUTPUT ${file} COMMAND gloam manual ${format} > ${file} DEPENDS gloam)
    target_sources(gloam_manual PRIVATE ${file})
    foreach(folder IN LISTS ARGN)
        install(FILES ${file} DESTINATION ${folder})
    endforeach()
endfunction()

add_custom_target(gloam_manual ALL)
add_dependencies(gloam_product gloam gloam_manual)
install_manual(man gloam.1 ${CMAKE_INSTALL_MANDIR}/man1)
install_manual(bash gloam.bash ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
# Debian's zsh reads the first under /usr, and the second under /usr/local.
install_manual(zsh _gloam ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
install_manual(fish gloam.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)

set(root ${PROJECT_SOURCE_DIR})
install(DIRECTORY ${root}/looks DESTINATION ${CMAKE_INSTALL_DATADIR}/gloam)
install(FILES ${root}/README.md ${root}/CHANGELOG.md ${root}/LICENSE TYPE DOC)
install(DIRECTORY ${root}/docs ${root}/examples TYPE DOC)
if(GLOAM_STUDIO)
    install(FILES gloam.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
    install(FILES gloam.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
endif()

if(NOT PROJECT_IS_TOP_LEVEL)
    return()
endif()
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The gloam authors")
set(CPACK_PACKAGE_DESCRIPTION "A look is a text file of effects. gloam compiles it into a few GPU passes, and
applies it in games, to images and video, and in other programs as a library.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE zstd)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The loader, the driver and the overlay's input libraries are opened at run time, where dpkg-shlibdeps does not see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "libvulkan1, mesa-vulkan-drivers | vulkan-icd, libwayland-client0, libx11-xcb1, libxcb-xinput0, libxkbcommon0")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS libvulkan-dev)
set(CPACK_OUTPUT_CONFIG_FILE ${PROJECT_BINARY_DIR}/CPackConfig.cmake)
include(CPack)
