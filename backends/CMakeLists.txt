file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
add_library(backends STATIC ${sources})
target_link_libraries(backends PUBLIC frontend)

target_link_libraries(backends PRIVATE ${asmjit_library} absl::cleanup absl::time ${CMAKE_DL_LIBS})
# The signal handlers stay installed, so dlclose must not unmap a shared object that holds them.
target_link_options(backends INTERFACE LINKER:-z,nodelete)

# GCC would merge the handlers' identical endings, and with them their indirect jumps.
set_source_files_properties(goto/goto.cc PROPERTIES COMPILE_OPTIONS
  "$<$<CXX_COMPILER_ID:GNU>:-fno-crossjumping;-fno-gcse;-fno-tree-tail-merge;-fno-tree-vectorize>")

# GCC would turn the interpreter's row of tests back into a switch.
set_source_files_properties(tiered/tiered.cc PROPERTIES COMPILE_OPTIONS -fno-jump-tables)
