file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
add_library(backends STATIC ${sources})
target_link_libraries(backends PUBLIC frontend)

find_package(asmjit REQUIRED)
target_link_libraries(backends PRIVATE asmjit::asmjit)
