file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
add_library(frontend STATIC ${sources})
target_include_directories(frontend PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_link_libraries(frontend PUBLIC platform
  absl::flat_hash_map absl::flat_hash_set absl::inlined_vector absl::statusor absl::str_format
  absl::strings)
