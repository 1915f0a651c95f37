# Makes both the build folder and the installed tree a package for find_package(holmgang).
# src/hosting/programs/environment.cpp knows these two layouts.
include(CMakePackageConfigHelpers)

set(package "${PROJECT_BINARY_DIR}/holmgang")
configure_file(cmake/holmgang-config.cmake "${package}-config.cmake" COPYONLY)
configure_file(cmake/Dependencies.cmake "${package}-dependencies.cmake" COPYONLY)
write_basic_package_version_file("${package}-config-version.cmake" COMPATIBILITY AnyNewerVersion)

get_property(layers GLOBAL PROPERTY holmgang_layers)
install(TARGETS ${layers} EXPORT holmgang INCLUDES DESTINATION include)
install(TARGETS holmgang DESTINATION bin)
install(DIRECTORY include/holmgang DESTINATION include)
foreach(game IN LISTS built_in_games)
  install(DIRECTORY games/${game}/include/ DESTINATION include)
endforeach()
install(FILES LICENSE TYPE DOC)

function(holmgang_install_completion shell folder file)
  set(NAME holmgang)
  configure_file(src/cli/shells/completion.${shell} completion.${shell} @ONLY)
  install(FILES "${PROJECT_BINARY_DIR}/completion.${shell}" DESTINATION "${CMAKE_INSTALL_DATADIR}/${folder}" RENAME ${file})
endfunction()
holmgang_install_completion(bash bash-completion/completions holmgang)
holmgang_install_completion(fish fish/vendor_completions.d holmgang.fish)
holmgang_install_completion(zsh zsh/site-functions _holmgang)

set(folder "${CMAKE_INSTALL_LIBDIR}/cmake/holmgang")
install(EXPORT holmgang NAMESPACE holmgang:: FILE holmgang-targets.cmake DESTINATION "${folder}")
install(FILES "${package}-config.cmake" "${package}-config-version.cmake" "${package}-dependencies.cmake"
        DESTINATION "${folder}")

export(EXPORT holmgang NAMESPACE holmgang:: FILE "${package}-targets.cmake")
# These links tell the sandbox which sources a build needs.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/sdk")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/include" "${PROJECT_BINARY_DIR}/sdk/include" SYMBOLIC)
foreach(game IN LISTS built_in_games)
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/games/${game}/include" "${PROJECT_BINARY_DIR}/sdk/include-${game}" SYMBOLIC)
endforeach()
