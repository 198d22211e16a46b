# The target `notices` gathers the copyright notices of the libraries whose code is in the
# executables and in libbfbench.so. Each library is named with one of its files, by which dpkg tells
# its package.
set(notices_folder ${PROJECT_BINARY_DIR}/notices)

block()
  macro(add_notice name file)
    set(BFBENCH_NOTICE_${name} "" CACHE FILEPATH "The licence of ${name}, if not from a package")
    list(APPEND names ${name})
    list(APPEND arguments "-Dfile_${name}=${file}" "-Dnotice_${name}=${BFBENCH_NOTICE_${name}}")
    foreach(input IN ITEMS "${file}" "${BFBENCH_NOTICE_${name}}")
      if(IS_ABSOLUTE "${input}" AND EXISTS "${input}")
        list(APPEND inputs "${input}")
      endif()
    endforeach()
  endmacro()

  add_notice(abseil "${absl_CONFIG}")
  add_notice(asmjit "${asmjit_CONFIG}")
  add_notice(benchmark "${benchmark_CONFIG}")
  add_notice(boost "${BOOST_MATH_INCLUDE_DIR}/boost/math/distributions.hpp")
  add_notice(cli11 "${CLI11_CONFIG}")
  add_notice(libcsv "${CSV_INCLUDE_DIR}/csv.h")
  add_notice(nlohmann-json "${nlohmann_json_CONFIG}")
  add_notice(tomlplusplus "${TOML_INCLUDE_DIR}/toml++/toml.h")
  add_notice(utfcpp "${UTF8_INCLUDE_DIR}/utf8.h")
  foreach(runtime libc libgcc libstdc++)
    execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=${runtime}.a
      OUTPUT_VARIABLE archive OUTPUT_STRIP_TRAILING_WHITESPACE)
    add_notice(${runtime} "${archive}")
  endforeach()

  set(script ${CMAKE_CURRENT_LIST_DIR}/GatherNotices.cmake)
  add_custom_command(OUTPUT ${notices_folder}/README
    COMMAND ${CMAKE_COMMAND} "-Dnames=${names}" ${arguments} -Dfolder=${notices_folder} -P ${script}
    DEPENDS ${script} ${inputs} COMMENT "Gathering the libraries' notices" VERBATIM)
  add_custom_target(notices ALL DEPENDS ${notices_folder}/README)
endblock()
