# Sets asmjit_library to an asmjit that a shared object can link.
#
# Debian's archive is compiled for executables, so it expects the variables that it uses to lie in
# the same image. Its own do once --exclude-libs has hidden them. The only other is `stderr`, so
# this makes a copy of the archive that uses a variable of its own instead.
set(asmjit_library asmjit::asmjit)
get_target_property(type asmjit::asmjit TYPE)
if(NOT type STREQUAL "STATIC_LIBRARY")
  return()
endif()

file(CONFIGURE OUTPUT asmjit_stderr.cc CONTENT "#include <cstdio>\nFILE* asmjit_stderr = stderr;\n")
add_library(asmjit_stderr OBJECT ${CMAKE_CURRENT_BINARY_DIR}/asmjit_stderr.cc)
set_target_properties(asmjit_stderr PROPERTIES POSITION_INDEPENDENT_CODE ON)

set(name libasmjit_pic.a)
set(archive ${CMAKE_CURRENT_BINARY_DIR}/${name})
add_custom_command(OUTPUT ${archive}
  COMMAND ${CMAKE_OBJCOPY} --redefine-sym stderr=asmjit_stderr $<TARGET_FILE:asmjit::asmjit> ${archive}
  COMMAND ${CMAKE_AR} rs ${archive} $<TARGET_OBJECTS:asmjit_stderr>
  DEPENDS $<TARGET_FILE:asmjit::asmjit> asmjit_stderr $<TARGET_OBJECTS:asmjit_stderr>)
add_custom_target(asmjit_archive DEPENDS ${archive})
install(FILES ${archive} DESTINATION lib/bfbench)

add_library(asmjit_pic INTERFACE)
add_dependencies(asmjit_pic asmjit_archive)
# The original comes second, for its headers and its own dependencies.
target_link_libraries(asmjit_pic INTERFACE
  $<BUILD_INTERFACE:${archive}> $<INSTALL_INTERFACE:$<INSTALL_PREFIX>/lib/bfbench/${name}>
  asmjit::asmjit)
target_link_options(asmjit_pic INTERFACE LINKER:--exclude-libs,${name})
install(TARGETS asmjit_pic EXPORT bfbench-targets)
set(asmjit_library asmjit_pic)
