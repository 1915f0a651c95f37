# Sets `result` to a folder with the sources of a Debian package, which apt fetches unless the user names one.
function(holmgang_debian_source result package)
  string(TOUPPER "HOLMGANG_${result}_SOURCE" setting)
  set(folder "${${setting}}")
  if(NOT folder)
    set(folder "${PROJECT_BINARY_DIR}/sources/${package}")
    execute_process(COMMAND bash "${PROJECT_SOURCE_DIR}/tools/unpack_debian" source "${folder}" ${package}
                    RESULT_VARIABLE failed)
    if(failed)
      message(FATAL_ERROR "This build needs the sources of ${package}, and apt could not fetch them. "
                          "Unpack them yourself, and name their folder in the CMake variable ${setting}.")
    endif()
  elseif(NOT EXISTS "${folder}/CMakeLists.txt")
    message(FATAL_ERROR "${setting} is ${folder}, which does not hold the sources of ${package}.")
  endif()
  set(${result} "${folder}" PARENT_SCOPE)
endfunction()
