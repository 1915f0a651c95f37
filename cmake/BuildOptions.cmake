if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # With this, the release and test builds share their objects.
  set(CMAKE_CXX_COMPILER_LAUNCHER env "CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}" "${CCACHE}")
endif()

add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wno-sign-conversion
                    -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 raises these falsely for "text" + std::string (its bug 105329).
  add_compile_options(-Wno-restrict -Wno-stringop-overflow -Wno-array-bounds)
endif()
# GCC 12 is known to raise no warning here, whereas a user's other compiler or processor may have new ones.
if(HOLMGANG_WERROR OR (PROJECT_IS_TOP_LEVEL AND NOT SKBUILD AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12\\.2\\."
                       AND CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64"))
  add_compile_options(-Werror)
endif()

if(fmt_VERSION VERSION_GREATER_EQUAL 12.2)
  add_compile_definitions(FMT_DEPRECATED_HEAVY_CORE) # Or <fmt/core.h> lacks fmt::format.
endif()

if(HOLMGANG_SANITIZE_THREADS)
  add_compile_options(-fsanitize=thread)
  add_link_options(-fsanitize=thread)
  # ThreadSanitizer does not know _Fork, so the child could inherit one of its locks.
  add_compile_definitions(_Fork=fork)
endif()
if(HOLMGANG_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()
if(HOLMGANG_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link
                      "-fsanitize-coverage-ignorelist=${PROJECT_SOURCE_DIR}/tests/fuzz/unguided.txt")
endif()

# Sets `result` to the source files below `folder`, except main.cpp.
#
# Unless HOLMGANG_SEPARATE matches, they become one translation unit, which compiles and lints several times faster
# from cold. File-local names must therefore be unique within a folder. Clang's analyser looks into included
# sources only when the including file is called UnifiedSource.
function(holmgang_sources result folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${folder}/*.cpp")
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  if(NOT folder MATCHES "^(${HOLMGANG_SEPARATE})$")
    set(included ${sources})
    set(includes_itself "/vector_kernels\\.cpp$")
    list(FILTER sources INCLUDE REGEX ${includes_itself})
    list(FILTER included EXCLUDE REGEX ${includes_itself})
    file(RELATIVE_PATH sources_from_here "${CMAKE_CURRENT_BINARY_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}")
    string(REPLACE "${CMAKE_CURRENT_SOURCE_DIR}/" "${sources_from_here}/" included "${included}")
    list(TRANSFORM included REPLACE ".+" "#include \"\\0\"  // NOLINT(bugprone-suspicious-include)\n")
    string(JOIN "" content ${included})
    set(unified "${CMAKE_CURRENT_BINARY_DIR}/UnifiedSource-${folder}.cpp")
    file(CONFIGURE OUTPUT "${unified}" CONTENT "${content}" @ONLY)
    list(APPEND sources "${unified}")
  endif()
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

# Makes src/<name> the library holmgang_<name>.
function(holmgang_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "ABOVE;USES")
  holmgang_sources(sources ${name})
  add_library(holmgang_${name} STATIC ${sources})
  target_include_directories(holmgang_${name} PRIVATE "${PROJECT_SOURCE_DIR}/src")
  target_link_libraries(holmgang_${name} PUBLIC ${layer_ABOVE} PRIVATE fmt::fmt ${layer_USES})
  # The Python extension is a shared library. The option keeps calls as direct as they are in a program.
  set_target_properties(holmgang_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON EXPORT_NAME private_${name})
  target_compile_options(holmgang_${name} PRIVATE -fno-semantic-interposition)
  set_property(GLOBAL APPEND PROPERTY holmgang_layers holmgang_${name})
endfunction()

# Compiles the files that match `pattern` into `target`. Its sources include "<name>.hpp" and find them, in order of
# their paths, in the array holmgang::<name>.
# Further arguments are regular expressions for files to leave out.
function(holmgang_embed target name pattern)
  get_filename_component(folder "${pattern}" DIRECTORY)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/${folder}" "${pattern}")
  foreach(unwanted __pycache__ ${ARGN})
    list(FILTER files EXCLUDE REGEX "${unwanted}")
  endforeach()
  set(entries "")
  foreach(file IN LISTS files)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${folder}/${file}")
    file(READ "${folder}/${file}" text)
    string(APPEND entries "    EmbeddedFile{\"${file}\", R\"embedded(${text})embedded\"},\n")
  endforeach()
  set(generated "${PROJECT_BINARY_DIR}/embedded")
  file(CONFIGURE OUTPUT "${generated}/${name}.hpp" @ONLY CONTENT [[
#pragma once
#include <array>
#include "core/embedded_file.hpp"
namespace holmgang {
inline constexpr std::array @name@{
@entries@};
}
]])
  target_include_directories(${target} PRIVATE "${generated}")
endfunction()
