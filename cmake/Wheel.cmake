# Puts the native parts into the wheel that scikit-build-core is making. Installed, they lie like this:
#
#   bin/holmgang                                      the program itself, not a script that starts it
#   lib/holmgang/                                     the shared libraries of both
#   lib/python3.N/site-packages/holmgang/_native.*    the extension
#
# The libraries are not inside the Python package, because the path to that changes with Python's version.
function(holmgang_fill_wheel program extension)
  install(CODE "
    set(program [[${program}]])
    set(extension [[${extension}]])
    set(patchelf [[${PATCHELF}]])
    set(nanobind [[${NB_DIR}]])
    set(scripts [[${SKBUILD_SCRIPTS_DIR}]])
    set(package [[${SKBUILD_PLATLIB_DIR}/holmgang]])
    set(libraries [[${SKBUILD_DATA_DIR}/lib/holmgang]])
    set(notices [[${SKBUILD_METADATA_DIR}/licenses/bundled]])")
  file(GLOB games "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../games/*/python/holmgang")
  install(DIRECTORY ${games} DESTINATION "${SKBUILD_PLATLIB_DIR}" PATTERN __pycache__ EXCLUDE)
  install(SCRIPT "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Bundle.cmake")
endfunction()
