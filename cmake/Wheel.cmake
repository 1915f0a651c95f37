# Puts the native parts into the wheel that scikit-build-core is making. Installed, they lie like this:
#
#   bin/holmgang                                      the program itself, not a script that starts it
#   lib/holmgang/                                     the shared libraries of both, and in games/ other wheels' plug-ins
#   include/ and lib/                                 the C++ SDK, except in a portable wheel
#   lib/python3.N/site-packages/holmgang/_native.*    the extension
#
# The libraries are not inside the Python package, because the path to that changes with Python's version.
function(holmgang_fill_wheel build)
  install(CODE "
    set(program [[${build}/holmgang]])
    set(extension [[${build}/python/holmgang/_native.abi3.so]])
    set(patchelf [[${PATCHELF}]])
    set(compiler [[${CMAKE_CXX_COMPILER}]])
    set(data_folder [[holmgang-${SKBUILD_PROJECT_VERSION}.data]])
    set(prepared_notices [[${HOLMGANG_PORTABLE_NOTICES}]])
    set(recast_licence [[${HOLMGANG_RECAST_LICENCE}]])
    set(nanobind [[${NB_DIR}]])
    set(scripts [[${SKBUILD_SCRIPTS_DIR}]])
    set(package [[${SKBUILD_PLATLIB_DIR}/holmgang]])
    set(libraries [[${SKBUILD_DATA_DIR}/lib/holmgang]])
    set(notices [[${SKBUILD_METADATA_DIR}/licenses/bundled]])")
  if(HOLMGANG_PORTABLE_NOTICES)
    install(FILES "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/WithoutSdk.cmake" RENAME holmgang-config.cmake
            DESTINATION "${SKBUILD_DATA_DIR}/lib/holmgang")
  else()
    install(CODE "
      execute_process(COMMAND [[${CMAKE_COMMAND}]] --install [[${build}]] --component sdk --prefix [[${SKBUILD_DATA_DIR}]]
                      OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)")
  endif()
  file(GLOB games "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../games/*/python/holmgang")
  install(DIRECTORY ${games} DESTINATION "${SKBUILD_PLATLIB_DIR}" PATTERN __pycache__ EXCLUDE)
  install(SCRIPT "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Bundle.cmake")
endfunction()
