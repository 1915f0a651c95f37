# Runs at install time, with the variables that Wheel.cmake sets.
cmake_policy(VERSION 3.25)

file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${program}" MODULES "${extension}" RESOLVED_DEPENDENCIES_VAR bundled
     PRE_EXCLUDE_REGEXES "^ld-" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+)\\.so")

set(renamings "")

# Debian's libtiff needs libjbig, which is under the GPL. Holmgang refuses a TIFF with that compression before it
# decodes any, so a library that has only the names of the functions takes its place.
set(jbig ${bundled})
list(FILTER jbig INCLUDE REGEX "/libjbig\\.so[^/]*$")
if(jbig)
  list(REMOVE_ITEM bundled "${jbig}")
  set(tiff ${bundled})
  list(FILTER tiff INCLUDE REGEX "/libtiff\\.so[^/]*$")
  file(STRINGS "${tiff}" functions REGEX "^jbg_[a-z_]+$")
  list(TRANSFORM functions REPLACE ".+" "-Wl,--defsym=\\0=no_jbig")
  cmake_path(GET jbig FILENAME name)
  list(APPEND renamings --replace-needed ${name} holmgang-no-jbig.so)
  file(MAKE_DIRECTORY "${libraries}")
  execute_process(COMMAND "${compiler}" -shared -nostdlib "${CMAKE_CURRENT_LIST_DIR}/no_jbig.cpp" ${functions}
                          -o "${libraries}/holmgang-no-jbig.so" COMMAND_ERROR_IS_FATAL ANY)
endif()

# The copies get names of their own. Otherwise whichever libz came first would serve the whole Python process.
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
# The first path holds once the wheel is installed. The second holds within it, where auditwheel looks.
copy_binary("${program}" "${scripts}" holmgang "$ORIGIN/../lib/holmgang:$ORIGIN/../data/lib/holmgang")
cmake_path(GET extension FILENAME name)
copy_binary("${extension}" "${package}" ${name}
            "$ORIGIN/../../../../lib/holmgang:$ORIGIN/../${data_folder}/data/lib/holmgang")

file(GLOB nanobind_licence "${nanobind}-*.dist-info/licenses/LICENSE")
file(MAKE_DIRECTORY "${notices}")
file(COPY_FILE "${nanobind_licence}" "${notices}/nanobind.txt")
if(prepared_notices)
  file(COPY "${prepared_notices}/" DESTINATION "${notices}")
  return()
endif()
if(recast_licence)
  file(COPY_FILE "${recast_licence}" "${notices}/recastnavigation.txt")
endif()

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
