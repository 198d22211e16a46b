cmake_minimum_required(VERSION 3.25)
project(bfbench VERSION 0.1.0 LANGUAGES CXX
  DESCRIPTION "Runs Brainfuck on many backends, proves that they agree, and times them")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# An installed copy still finds the shared libraries that lie outside the system's folders.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
# Else cpack would first build the tests, on one core.
set(CMAKE_SKIP_INSTALL_ALL_DEPENDENCY ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

option(BUILD_TESTING "Build the tests" ON)
option(BFBENCH_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(BFBENCH_LIBFUZZER "Build the libFuzzer target; needs Clang and BFBENCH_SANITIZE" OFF)

# GCC 12 takes the spare room of an absl::InlinedVector for an uninitialised value.
add_compile_options(-Wall -Wextra -Wshadow $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized> -ffunction-sections -fdata-sections)
add_link_options(LINKER:--gc-sections)
if(BFBENCH_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()

include(cmake/Dependencies.cmake)
include(cmake/StaticAbseil.cmake)
include(cmake/StaticExecutables.cmake)
include(cmake/PicAsmjit.cmake)

add_subdirectory(platform)
add_subdirectory(frontend)
add_subdirectory(backends)
# They can go into a shared object. Hidden symbols keep their calls as direct as an executable's.
set_target_properties(platform frontend backends PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
if(BFBENCH_SANITIZE)
  # Clang takes many minutes to optimise this one huge function once it is instrumented.
  set_property(SOURCE backends/goto/goto.cc DIRECTORY backends APPEND PROPERTY COMPILE_OPTIONS -O0)
endif()
add_subdirectory(capi)
add_subdirectory(harness)
include(cmake/Notices.cmake)
include(cmake/Install.cmake)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
