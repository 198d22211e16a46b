find_package(GTest REQUIRED)
include(GoogleTest)

# One test program per source folder, from the *_test.cc files in the folder that mirrors it.
function(add_tests folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cc)
  add_executable(${folder}_tests ${sources})
  target_link_libraries(${folder}_tests PRIVATE ${folder} GTest::gmock GTest::gtest_main)
  target_compile_definitions(${folder}_tests PRIVATE BFBENCH_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  gtest_discover_tests(${folder}_tests NO_PRETTY_VALUES)
endfunction()

add_tests(frontend)
add_tests(backends)
add_tests(harness)
