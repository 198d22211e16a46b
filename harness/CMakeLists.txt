file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
list(FILTER sources EXCLUDE REGEX "_main\\.cc$")
add_library(harness STATIC ${sources})
target_include_directories(harness SYSTEM PRIVATE
  ${CSV_INCLUDE_DIR} ${BOOST_MATH_INCLUDE_DIR} ${TOML_INCLUDE_DIR} ${UTF8_INCLUDE_DIR})
target_link_libraries(harness PUBLIC
  backends absl::cleanup absl::time benchmark::benchmark CLI11::CLI11
  nlohmann_json::nlohmann_json ${CSV_LIBRARY})

# The script and the style sheet of `explain`, as string literals.
foreach(asset viewer.css viewer.js)
  file(READ explain/${asset} text)
  file(CONFIGURE OUTPUT assets/${asset}.inc CONTENT "R\"asset(@text@)asset\"" @ONLY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS explain/${asset})
endforeach()
set_property(SOURCE explain/page.cc PROPERTY INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR}/assets)

include(${PROJECT_SOURCE_DIR}/cmake/GitCommit.cmake)
set_property(SOURCE system/build_info.cc PROPERTY COMPILE_DEFINITIONS
  BFBENCH_VERSION="${PROJECT_VERSION}" BFBENCH_COMMIT="${git_commit}" BFBENCH_BUILD_TYPE="$<CONFIG>")

# The build tree is laid out like an installed one, so that the parts find each other the same way.
add_executable(bfbench-tools main/tools_main.cc)
target_link_libraries(bfbench-tools PRIVATE harness)
add_executable(bfbench-warden main/warden_main.cc system/counters.cc)
target_link_libraries(bfbench-warden PRIVATE backends)
add_dependencies(bfbench-tools bfbench-warden)
set_target_properties(bfbench-tools bfbench-warden PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/bfbench)

# Names the archive and not the target, to take only what `run` uses and no shared library.
add_executable(bfbench main/bfbench_main.cc)
target_link_libraries(bfbench PRIVATE $<TARGET_FILE:harness> backends)
add_dependencies(bfbench harness bfbench-tools)
set_target_properties(bfbench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(can_link_statically)
  target_link_options(bfbench PRIVATE -static)
  target_link_options(bfbench-warden PRIVATE -static)
endif()

# For scripts/choose-superinstructions. It is not installed.
add_executable(count-instructions main/count_instructions_main.cc)
target_link_libraries(count-instructions PRIVATE harness)

add_executable(bfbench-manual main/manual_main.cc)
target_link_libraries(bfbench-manual PRIVATE harness)
add_custom_command(TARGET bfbench-manual POST_BUILD
  COMMAND bfbench-manual ${PROJECT_BINARY_DIR}/bfbench.1 BYPRODUCTS ${PROJECT_BINARY_DIR}/bfbench.1)

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/bfbench)
file(CREATE_LINK bin/bfbench ${PROJECT_BINARY_DIR}/bfbench SYMBOLIC)
foreach(folder programs scripts)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/bfbench/${folder}
    SYMBOLIC)
endforeach()
