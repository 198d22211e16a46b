# Run by the target `notices`. Fills `folder` with a notice for each of `names`: notice_NAME if that
# is set, or else that of the Debian package that holds file_NAME. Lists the rest in MISSING.
cmake_minimum_required(VERSION 3.25)

# Sets `notice` to the copyright file of the package that holds `file`, and `origin` to its source.
function(ask_dpkg file)
  file(REAL_PATH "${file}" file)
  execute_process(COMMAND dpkg-query --search "${file}" OUTPUT_VARIABLE owner ERROR_QUIET)
  if(owner MATCHES "^(([^:, ]+)(:[^:, ]+)?)[:,] ")
    set(notice /usr/share/doc/${CMAKE_MATCH_2}/copyright)
    execute_process(OUTPUT_VARIABLE origin COMMAND dpkg-query --show
      [[--showformat=the source package ${source:Package} ${source:Version}]] ${CMAKE_MATCH_1})
    return(PROPAGATE notice origin)
  endif()
endfunction()

# Debian's notices leave the text of well-known licences to a folder that other systems lack.
function(copy_common_licences notice)
  file(READ "${notice}" text)
  string(REGEX MATCHALL "/usr/share/common-licenses/[-.A-Za-z0-9]*[A-Za-z0-9]" licences "${text}")
  list(REMOVE_DUPLICATES licences)
  foreach(licence IN LISTS licences)
    if(EXISTS ${licence})
      cmake_path(GET licence FILENAME name)
      file(COPY_FILE ${licence} "${folder}/common-licenses/${name}")
    endif()
  endforeach()
endfunction()

file(REMOVE_RECURSE "${folder}")
file(MAKE_DIRECTORY "${folder}/common-licenses")
set(index [[
bfbench is linked with the libraries below. The notice of each is the file of its name in this
folder. Where one refers to /usr/share/common-licenses, see common-licenses here.

]])
foreach(name IN LISTS names)
  set(notice "${notice_${name}}")
  set(origin "a copy that the builder supplied")
  if(NOT notice)
    ask_dpkg("${file_${name}}")
  endif()
  if(EXISTS "${notice}")
    file(COPY_FILE "${notice}" "${folder}/${name}")
    copy_common_licences("${notice}")
    string(APPEND index "${name}, from ${origin}\n")
  else()
    string(APPEND index "${name}, whose notice was not found\n")
    file(APPEND "${folder}/MISSING" "  -DBFBENCH_NOTICE_${name}=FILE\n")
  endif()
endforeach()
file(WRITE "${folder}/README" "${index}")
