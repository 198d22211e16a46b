# Everything that is installed, and no tests.
add_custom_target(product)
add_dependencies(product bfbench bfbench-manual capi notices)

# The folders are fixed, since the executables find each other and their data by relative paths.
install(TARGETS bfbench DESTINATION bin)
install(TARGETS bfbench-tools bfbench-warden DESTINATION libexec/bfbench)
install(DIRECTORY programs/bench programs/conformance programs/sizes
  DESTINATION share/bfbench/programs)
install(PROGRAMS scripts/plot DESTINATION share/bfbench/scripts)
install(DIRECTORY scripts/plotting DESTINATION share/bfbench/scripts PATTERN __pycache__ EXCLUDE)
install(DIRECTORY docs/ examples DESTINATION share/doc/bfbench PATTERN __pycache__ EXCLUDE)
install(FILES CHANGELOG.md DESTINATION share/doc/bfbench)
install(DIRECTORY ${notices_folder} DESTINATION share/doc/bfbench PATTERN MISSING EXCLUDE)
configure_file(cmake/CheckNotices.cmake.in CheckNotices.cmake @ONLY)
install(SCRIPT ${PROJECT_BINARY_DIR}/CheckNotices.cmake)
install(FILES ${PROJECT_BINARY_DIR}/bfbench.1 DESTINATION share/man/man1)
install(FILES scripts/completion.bash DESTINATION share/bash-completion/completions RENAME bfbench)

# The package for embedding in C++: find_package(bfbench), then link bfbench::backends.
set(package_folder lib/cmake/bfbench)
target_compile_features(frontend PUBLIC cxx_std_20)
install(TARGETS platform frontend backends EXPORT bfbench-targets
  ARCHIVE DESTINATION lib/bfbench INCLUDES DESTINATION include/bfbench)
install(DIRECTORY platform frontend backends DESTINATION include/bfbench
  FILES_MATCHING PATTERN *.h PATTERN linux EXCLUDE)
install(EXPORT bfbench-targets NAMESPACE bfbench:: DESTINATION ${package_folder})
include(CMakePackageConfigHelpers)
write_basic_package_version_file(bfbench-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/bfbench-config.cmake ${PROJECT_BINARY_DIR}/bfbench-config-version.cmake
  DESTINATION ${package_folder})

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_BINARY_DIR}/CheckNotices.cmake)
set(CPACK_PACKAGE_CONTACT "The bfbench maintainers")
set(CPACK_PACKAGE_DESCRIPTION "A harness and a fast engine for Brainfuck. It also tests, fuzzes and
ranks other implementations.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
# Beside the shared libraries: Python for the plots, and a compiler for the `c` backend.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "python3, python3-matplotlib, gcc | clang")
# For building against the C and C++ interfaces.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libc6-dev, pkgconf, libabsl-dev, libasmjit-dev")
include(CPack)
