# Abseil's package describes only its shared libraries, of which a program would load some thirty at
# every start. Debian puts an archive beside each, and this points the imported targets at those.
# If even one archive is missing they all stay shared, since a mixture would hold some code twice.
# Sets shared_abseil to the paths of the shared libraries.
option(BFBENCH_STATIC_ABSEIL "Link Abseil's archives, if they lie beside its shared libraries" ON)

block(PROPAGATE shared_abseil)
  get_directory_property(imported_targets IMPORTED_TARGETS)
  list(FILTER imported_targets INCLUDE REGEX "^absl::")
  set(shared_abseil "")
  foreach(target IN LISTS imported_targets)
    get_target_property(type ${target} TYPE)
    if(type STREQUAL "SHARED_LIBRARY")
      # Of the configurations that are installed, this is the one that CMake would link.
      get_target_property(library ${target} LOCATION_${CMAKE_BUILD_TYPE})
      string(REGEX REPLACE "\\.so[.0-9]*$" ".a" archive "${library}")
      list(APPEND shared_abseil "${library}")
      list(APPEND targets ${target})
      list(APPEND archives "${archive}")
      if(NOT EXISTS "${archive}")
        set(absent "${archive}")
      endif()
    endif()
  endforeach()

  if(BFBENCH_STATIC_ABSEIL AND absent)
    message(STATUS "Linking Abseil's shared libraries, as there is no ${absent}")
  elseif(BFBENCH_STATIC_ABSEIL)
    foreach(target archive IN ZIP_LISTS targets archives)
      get_target_property(configurations ${target} IMPORTED_CONFIGURATIONS)
      foreach(configuration IN LISTS configurations)
        set_target_properties(${target} PROPERTIES IMPORTED_LOCATION_${configuration} "${archive}")
      endforeach()
    endforeach()
  endif()
endblock()
