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
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR STREQUAL "aarch64")
  add_compile_options(-Wno-psabi) # Notes on how GCC 9 passed a pair of floats.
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

# Makes the folder <name>, or else the SOURCES, the library holmgang_<name>.
function(holmgang_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "ABOVE;USES;SOURCES")
  holmgang_sources(sources ${name} ${layer_SOURCES})
  holmgang_library(holmgang_${name} ${sources})
  target_include_directories(holmgang_${name} PRIVATE "${PROJECT_SOURCE_DIR}/src")
  target_link_libraries(holmgang_${name} PUBLIC ${layer_ABOVE} PRIVATE fmt::fmt ${layer_USES})
  set_target_properties(holmgang_${name} PROPERTIES EXPORT_NAME private_${name})
  add_library(holmgang::private_${name} ALIAS holmgang_${name})
  set_property(GLOBAL APPEND PROPERTY holmgang_layers holmgang_${name})
endfunction()
