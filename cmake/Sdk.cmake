# Makes both the build folder and the installed tree a package for find_package(holmgang).
# src/hosting/programs/environment.cpp knows these two layouts.
include(CMakePackageConfigHelpers)

set(package "${PROJECT_BINARY_DIR}/holmgang")
configure_file(cmake/holmgang-config.cmake "${package}-config.cmake" @ONLY)
configure_file(cmake/Dependencies.cmake "${package}-dependencies.cmake" COPYONLY)
write_basic_package_version_file("${package}-config-version.cmake" COMPATIBILITY AnyNewerVersion)

# Under pip, Wheel.cmake installs this component to a prefix of its choice.
set(sdk COMPONENT sdk)
if(SKBUILD)
  list(APPEND sdk EXCLUDE_FROM_ALL)
endif()
get_property(layers GLOBAL PROPERTY holmgang_layers)
install(TARGETS ${layers} EXPORT holmgang ARCHIVE ${sdk} INCLUDES DESTINATION include)
set(folder "${CMAKE_INSTALL_LIBDIR}/cmake/holmgang")
install(EXPORT holmgang NAMESPACE holmgang:: FILE holmgang-targets.cmake DESTINATION "${folder}" ${sdk})
install(FILES "${package}-config.cmake" "${package}-config-version.cmake" "${package}-dependencies.cmake"
        DESTINATION "${folder}" ${sdk})
install(FILES cmake/Game.cmake cmake/OutsideGame.cmake cmake/Page.cmake cmake/Sources.cmake
        DESTINATION "${folder}/sdk/cmake" ${sdk})
install(DIRECTORY web DESTINATION "${folder}/sdk" ${sdk} PATTERN node_modules EXCLUDE)
install(DIRECTORY include/ DESTINATION include ${sdk})

# A build folder has links instead. They also tell the sandbox which sources a build needs.
export(EXPORT holmgang NAMESPACE holmgang:: FILE "${package}-targets.cmake")
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/sdk")
foreach(part cmake include web)
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${part}" "${PROJECT_BINARY_DIR}/sdk/${part}" SYMBOLIC)
endforeach()
foreach(game IN LISTS built_in_games)
  install(DIRECTORY games/${game}/include/ DESTINATION include ${sdk})
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/games/${game}/include" "${PROJECT_BINARY_DIR}/sdk/include-${game}" SYMBOLIC)
endforeach()

if(NOT SKBUILD)
  install(TARGETS holmgang DESTINATION bin)
  install(FILES LICENSE TYPE DOC)
  function(holmgang_install_completion shell folder file)
    set(NAME holmgang)
    configure_file(src/cli/shells/completion.${shell} completion.${shell} @ONLY)
    install(FILES "${PROJECT_BINARY_DIR}/completion.${shell}" DESTINATION "${CMAKE_INSTALL_DATADIR}/${folder}" RENAME ${file})
  endfunction()
  holmgang_install_completion(bash bash-completion/completions holmgang)
  holmgang_install_completion(fish fish/vendor_completions.d holmgang.fish)
  holmgang_install_completion(zsh zsh/site-functions _holmgang)
endif()
