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
target_link_libraries(backends_tests PRIVATE asmjit::asmjit)
add_tests(capi)
# Its structs are meant to be filled in part.
target_compile_options(capi_tests PRIVATE -Wno-missing-field-initializers)
if(BFBENCH_SANITIZE OR CMAKE_CXX_FLAGS MATCHES "-fsanitize=")
  set_source_files_properties(capi/memory_test.cc PROPERTIES HEADER_FILE_ONLY ON)
endif()
add_tests(harness)
# It starts the other executables, which it finds as they find each other.
add_dependencies(harness_tests bfbench)

# One test per Python file.
file(GLOB python_tests RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS */test_*.py)
foreach(test IN LISTS python_tests)
  cmake_path(GET test PARENT_PATH folder)
  cmake_path(GET test STEM module)
  add_test(NAME ${test} COMMAND ${SYSTEM_PYTHON} -B -m unittest ${module}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
  set_tests_properties(${test} PROPERTIES ENVIRONMENT BFBENCH=$<TARGET_FILE:bfbench>)
  if(folder MATCHES "^(capi|manual|platform|scripts)$" OR module MATCHES "^test_(size|zoo)$")
    set_tests_properties(${test} PROPERTIES LABELS unsanitized)
  endif()
endforeach()

add_subdirectory(libfuzzer)
