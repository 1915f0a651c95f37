# Runs at install time, with the variables that Wheel.cmake sets.
cmake_policy(VERSION 3.25)

file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${program}" MODULES "${extension}" RESOLVED_DEPENDENCIES_VAR bundled
     PRE_EXCLUDE_REGEXES "^ld-" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+)\\.so")

# The copies get names of their own. Otherwise whichever libz came first would serve the whole Python process.
set(renamings "")
foreach(library IN LISTS bundled)
  cmake_path(GET library FILENAME name)
  list(APPEND renamings --replace-needed ${name} holmgang-${name})
endforeach()

function(patch)
  execute_process(COMMAND "${patchelf}" ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

function(copy_binary source folder name search_path)
  file(MAKE_DIRECTORY "${folder}")
  file(COPY_FILE "${source}" "${folder}/${name}")
  patch(${renamings} "${folder}/${name}")
  patch(--set-rpath "${search_path}" "${folder}/${name}")
endfunction()

foreach(library IN LISTS bundled)
  cmake_path(GET library FILENAME name)
  file(REAL_PATH "${library}" file)
  copy_binary("${file}" "${libraries}" holmgang-${name} "$ORIGIN")
  patch(--set-soname holmgang-${name} "${libraries}/holmgang-${name}")
endforeach()
copy_binary("${program}" "${scripts}" holmgang "$ORIGIN/../lib/holmgang")
cmake_path(GET extension FILENAME name)
# The second folder is for pip install --target.
copy_binary("${extension}" "${package}" ${name} "$ORIGIN/../../../../lib/holmgang:$ORIGIN/../lib/holmgang")

# Copies Debian's notice for a package, and the standard licences that it points to.
function(copy_notice debian_package)
  set(notice "/usr/share/doc/${debian_package}/copyright")
  if(NOT EXISTS "${notice}")
    message(WARNING "There is no licence notice for ${debian_package}. Add one before you pass this wheel on.")
    return()
  endif()
  file(COPY_FILE "${notice}" "${notices}/${debian_package}.txt")
  file(READ "${notice}" text)
  string(REGEX MATCHALL "/usr/share/common-licenses/[A-Za-z0-9.-]*[A-Za-z0-9]" licences "${text}")
  foreach(licence IN LISTS licences)
    if(EXISTS "${licence}")
      cmake_path(GET licence FILENAME name)
      file(COPY_FILE "${licence}" "${notices}/common-licenses/${name}")
    endif()
  endforeach()
endfunction()

file(MAKE_DIRECTORY "${notices}/common-licenses")
foreach(library IN LISTS bundled)
  cmake_path(GET library FILENAME name)
  execute_process(COMMAND dpkg-query --search "*/${name}" OUTPUT_VARIABLE owner ERROR_QUIET)
  if(owner MATCHES "^([^:]+):")
    set(name ${CMAKE_MATCH_1})
  endif()
  copy_notice(${name})
endforeach()
# These are compiled in from their headers. So is Boost, whose licence asks for no notice with binaries.
foreach(debian_package libcli11-dev libeigen3-dev libglm-dev nlohmann-json3-dev)
  copy_notice(${debian_package})
endforeach()
file(GLOB nanobind_licence "${nanobind}-*.dist-info/licenses/LICENSE")
file(COPY_FILE "${nanobind_licence}" "${notices}/nanobind.txt")
