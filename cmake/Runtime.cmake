# A compiler that is not the system's own has a newer C++ runtime than the system. Its copy is installed beside gloam,
# so that the result runs on a machine without that compiler.
execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libstdc++.so.6
    OUTPUT_VARIABLE runtime OUTPUT_STRIP_TRAILING_WHITESPACE)
file(REAL_PATH ${runtime} runtime)
if(NOT runtime MATCHES "^/(usr/)?lib")
    set(stripped ${PROJECT_BINARY_DIR}/CMakeFiles/libstdc++.so.6)
    execute_process(COMMAND ${CMAKE_STRIP} -o ${stripped} ${runtime} COMMAND_ERROR_IS_FATAL ANY)
    install(FILES ${stripped} DESTINATION ${CMAKE_INSTALL_LIBDIR}/gloam/runtime)
    # From the programs, and from the library. A module uses what its program has loaded.
    file(RELATIVE_PATH from_programs ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
    set(CMAKE_INSTALL_RPATH $ORIGIN/${from_programs}/gloam/runtime $ORIGIN/gloam/runtime)
    # Otherwise CMake keeps room for those with empty entries, which the loader takes for the working folder.
    set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
    set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
endif()
