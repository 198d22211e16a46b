# Debian's cross compiler, with the libraries that scripts/test-aarch64 unpacks in the build folder.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)

set(libraries ${CMAKE_BINARY_DIR}/libraries)
set(CMAKE_PREFIX_PATH ${libraries}/usr)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -L /usr/aarch64-linux-gnu)
