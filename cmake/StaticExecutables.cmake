# Sets can_link_statically. That takes archives of Abseil, asmjit and the C and C++ libraries, which
# many systems lack or package apart. A sanitizer's runtime cannot be linked so.
set(can_link_statically OFF)
if(NOT BFBENCH_SANITIZE)
  try_compile(can_link_statically SOURCE_FROM_CONTENT empty.cc "int main() {}" NO_CACHE
    LINK_OPTIONS -static LINK_LIBRARIES absl::statusor asmjit::asmjit)
  if(NOT can_link_statically)
    message(STATUS "Some library has no archive, so bfbench will be dynamic and slower to start")
  endif()
endif()
