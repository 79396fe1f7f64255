# Debian's MinGW, in the flavour that has std::thread.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
# A folder compiled as one file has more sections than an ordinary object file can hold.
set(CMAKE_CXX_FLAGS_INIT -Wa,-mbig-obj)
# Windows gives a thread 1 MiB of stack, and the limits on nesting count on Linux's 8.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static -Wl,--stack,8388608")
