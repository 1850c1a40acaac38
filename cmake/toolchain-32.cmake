# The 32-bit layer needs a 32-bit C++ runtime, which only the distribution's compiler has (g++-multilib). On Debian 12
# that is GCC 12, so the layer and the core keep to what it has of C++23.
set(CMAKE_C_COMPILER x86_64-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER x86_64-linux-gnu-g++)
set(CMAKE_C_FLAGS_INIT "-m32 -msse2 -mfpmath=sse -D_FILE_OFFSET_BITS=64")
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT}")
set(CMAKE_LIBRARY_ARCHITECTURE i386-linux-gnu)
