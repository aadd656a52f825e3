# Toolchain for 64-bit Arm: Debian's cross compiler, the libraries that scripts/fetch-arm64 unpacks, and qemu-user.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)

set(libraries ${CMAKE_BINARY_DIR}/arm64)
set(CMAKE_PREFIX_PATH ${libraries}/usr)
set(ENV{PKG_CONFIG_SYSROOT_DIR} ${libraries})
set(ENV{PKG_CONFIG_LIBDIR} ${libraries}/usr/lib/aarch64-linux-gnu/pkgconfig)

set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -cpu cortex-a72 -L /usr/aarch64-linux-gnu
  -E LD_LIBRARY_PATH=${libraries}/lib/aarch64-linux-gnu:${libraries}/usr/lib/aarch64-linux-gnu)
