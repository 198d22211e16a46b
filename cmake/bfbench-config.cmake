include(CMakeFindDependencyMacro)
find_dependency(absl)
find_dependency(asmjit)

include(${CMAKE_CURRENT_LIST_DIR}/bfbench-targets.cmake)
