# Makes the builds for emulation and for ThreadSanitizer quick. Most of their time would go to
# reading the same headers again, and to optimising code in which the tests spend none.
function(build_quickly)
  set(common_headers
    <algorithm> <filesystem> <functional> <map> <random> <span> <absl/container/flat_hash_map.h>
    <absl/status/statusor.h> <absl/strings/str_cat.h> <absl/strings/str_format.h>)
  target_precompile_headers(frontend PRIVATE ${common_headers})
  target_precompile_headers(backends REUSE_FROM frontend)
  target_precompile_headers(harness PRIVATE ${common_headers})
  target_precompile_headers(backends_tests PRIVATE ${common_headers} <gmock/gmock.h>)
  target_precompile_headers(capi_tests PRIVATE <thread> <gmock/gmock.h>)
  if(NOT CMAKE_CROSSCOMPILING)
    return()
  endif()

  target_compile_options(frontend PRIVATE -Og)
  target_compile_options(backends PRIVATE -Og)
  # The fuzzer's interpreter. A precompiled header is good for one level of optimisation only.
  set_source_files_properties(harness/fuzz/reference.cc DIRECTORY harness PROPERTIES
    COMPILE_OPTIONS -O1 SKIP_PRECOMPILE_HEADERS ON)
endfunction()

# Notes of how the calling convention differed before GCC 10 are of no use here.
add_compile_options(-Wno-psabi)
cmake_language(DEFER CALL build_quickly)
