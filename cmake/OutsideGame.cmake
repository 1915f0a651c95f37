# What a game in a project of its own gets besides its library: a program, a plug-in, Python classes and tests.

function(holmgang_finish_outside_game name identifier generated)
  set(library holmgang_${identifier})
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  target_compile_options(${library} PRIVATE -Wall -Wextra -Wno-missing-field-initializers)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(${library} PRIVATE -Wno-restrict -Wno-stringop-overflow -Wno-array-bounds) # Its bug 105329.
  endif()
  set_target_properties(${library} PROPERTIES EXPORT_COMPILE_COMMANDS ON)

  file(CONFIGURE OUTPUT "${generated}/main.cpp" @ONLY CONTENT [[
#include <holmgang/built_ins.hpp>
#include <holmgang/cli.hpp>

#include "package.hpp"

int main(int argc, char** argv) {
  holmgang::Registry registry = holmgang::built_ins();
  registry.add_package(holmgang::@identifier@::package);
  return holmgang::run_cli(registry, argc, argv);
}
]])
  add_executable(${library}_program "${generated}/main.cpp")
  set_target_properties(${library}_program PROPERTIES OUTPUT_NAME ${name})
  target_link_libraries(${library}_program PRIVATE ${library} holmgang::holmgang)
  add_custom_target(${library}_types ALL ${library}_program types ${name} "${CMAKE_CURRENT_SOURCE_DIR}" VERBATIM
                    COMMENT "Checking the generated types")

  # It has a private copy of the engine. src/hosting/plug_ins.cpp loads it.
  file(CONFIGURE OUTPUT "${generated}/plug_in.cpp" @ONLY CONTENT [[
#include "package.hpp"

extern "C" const char holmgang_abi[] = "@HOLMGANG_ABI@";
extern "C" const holmgang::GamePackage holmgang_package = holmgang::@identifier@::package;
]])
  add_library(${library}_plug_in MODULE "${generated}/plug_in.cpp")
  set_target_properties(${library}_plug_in PROPERTIES OUTPUT_NAME ${name} PREFIX "")
  target_link_libraries(${library}_plug_in PRIVATE ${library})
  target_link_options(${library}_plug_in PRIVATE LINKER:--exclude-libs,ALL LINKER:--no-undefined)

  if(SKBUILD)
    install(TARGETS ${library}_plug_in DESTINATION "${SKBUILD_DATA_DIR}/lib/holmgang/games")
    install(DIRECTORY python/ DESTINATION "${SKBUILD_PLATLIB_DIR}" PATTERN __pycache__ EXCLUDE)
    return()
  endif()
  install(TARGETS ${library}_plug_in DESTINATION lib/holmgang/games)

  # As enable_testing(), whose variable would not outlive a function.
  cmake_language(DEFER CALL enable_testing)
  add_test(NAME ${identifier}.conformance COMMAND ${library}_program conform ${name})
  file(GLOB_RECURSE tests CONFIGURE_DEPENDS tests/*.cpp)
  find_package(GTest CONFIG QUIET)
  if(tests AND GTest_FOUND)
    add_executable(${identifier}_tests ${tests})
    target_include_directories(${identifier}_tests PRIVATE . "${generated}")
    target_link_libraries(${identifier}_tests PRIVATE ${library} holmgang::holmgang GTest::gtest_main)
    add_test(NAME ${identifier}.tests COMMAND ${identifier}_tests)
  elseif(tests)
    message(WARNING "tests/ is left out, since it needs GoogleTest. On Debian or Ubuntu: apt-get install libgtest-dev")
  endif()
endfunction()
