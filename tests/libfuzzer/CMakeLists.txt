if(NOT BFBENCH_LIBFUZZER)
  # Never built, but the linters need its compile command.
  add_library(frontend_fuzzer OBJECT EXCLUDE_FROM_ALL frontend_fuzzer.cc)
  target_link_libraries(frontend_fuzzer PRIVATE harness)
  return()
endif()

