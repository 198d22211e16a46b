file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_library(capi SHARED ${sources})
target_compile_definitions(capi PRIVATE BFBENCH_VERSION="${PROJECT_VERSION}")
target_include_directories(capi INTERFACE ${PROJECT_SOURCE_DIR})
set_target_properties(capi PROPERTIES
  OUTPUT_NAME bfbench VERSION ${PROJECT_VERSION} SOVERSION 0
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
# Symbols are bound at load, as binding one inside a signal handler can overflow a small stack.
target_link_options(capi PRIVATE LINKER:-z,now
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map LINKER:--as-needed)

# Debian's archives of Abseil keep thread-local variables as only an executable can. So this names
# our archives and not their targets, which would bring those along.
if(shared_abseil)
  target_link_libraries(capi PRIVATE $<TARGET_FILE:backends> $<TARGET_FILE:frontend> platform
    ${asmjit_library} ${shared_abseil} ${CMAKE_DL_LIBS})
  add_dependencies(capi backends)
  foreach(property COMPILE_DEFINITIONS INCLUDE_DIRECTORIES LINK_OPTIONS)
    set_property(TARGET capi APPEND PROPERTY
      ${property} $<TARGET_PROPERTY:backends,INTERFACE_${property}>)
  endforeach()
else()
  target_link_libraries(capi PRIVATE backends)
endif()

configure_file(bfbench.pc.in bfbench.pc @ONLY)
install(TARGETS capi DESTINATION lib)
install(FILES bfbench.h DESTINATION include)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/bfbench.pc DESTINATION lib/pkgconfig)
