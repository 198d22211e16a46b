if(NOT BFBENCH_LIBFUZZER)
  # Never built, but the linters need its compile command.
  add_library(frontend_fuzzer OBJECT EXCLUDE_FROM_ALL frontend_fuzzer.cc)
  target_link_libraries(frontend_fuzzer PRIVATE harness)
  return()
endif()

# Coverage of the frontend alone steers the search. Its comparisons hold no magic numbers to learn.
target_compile_options(frontend PRIVATE -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp)

add_executable(frontend_fuzzer frontend_fuzzer.cc)
target_link_libraries(frontend_fuzzer PRIVATE harness)
target_link_options(frontend_fuzzer PRIVATE -fsanitize=fuzzer)
set_target_properties(frontend_fuzzer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_test(NAME frontend_fuzzer COMMAND frontend_fuzzer -seed=1 -max_total_time=15 -max_len=1024)
