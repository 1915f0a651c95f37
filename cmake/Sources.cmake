# How folders become libraries. The installed package has this file too, for games.

function(holmgang_library name)
  add_library(${name} STATIC ${ARGN})
  # It may end in a shared library. The option keeps calls as direct as they are in a program.
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(${name} PRIVATE -fno-semantic-interposition)
endfunction()

# Sets `result` to the source files below the folder `name`, except main.cpp. Further arguments are files and
# folders to take in its place.
#
# Unless HOLMGANG_SEPARATE matches the name, they become one translation unit, which compiles and lints several times
# faster from cold. File-local names must therefore be unique among them. Clang's analyser looks into included
# sources only when the including file is called UnifiedSource.
function(holmgang_sources result name)
  set(places ${ARGN})
  if(NOT places)
    set(places ${name})
  endif()
  set(sources "")
  foreach(place IN LISTS places)
    cmake_path(ABSOLUTE_PATH place)
    if(place MATCHES "\\.cpp$")
      list(APPEND sources "${place}")
    else()
      file(GLOB_RECURSE found CONFIGURE_DEPENDS "${place}/*.cpp")
      list(APPEND sources ${found})
    endif()
  endforeach()
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  if(NOT name MATCHES "^(${HOLMGANG_SEPARATE})$")
    set(includes_itself "/vector_kernels\\.cpp$")
    set(content "")
    foreach(source IN LISTS sources)
      if(NOT source MATCHES ${includes_itself})
        file(RELATIVE_PATH source "${CMAKE_CURRENT_BINARY_DIR}" "${source}")
        string(APPEND content "#include \"${source}\"  // NOLINT(bugprone-suspicious-include)\n")
      endif()
    endforeach()
    list(FILTER sources INCLUDE REGEX ${includes_itself})
    set(unified "${CMAKE_CURRENT_BINARY_DIR}/UnifiedSource-${name}.cpp")
    file(CONFIGURE OUTPUT "${unified}" CONTENT "${content}" @ONLY)
    list(APPEND sources "${unified}")
  endif()
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

# Sets `result` to a source file that defines `EmbeddedFiles holmgang::<function>()`. It holds the files that match the
# GLOB patterns but not EXCLUDE, by their paths from the folder FROM, and those in BUILT as web/<their name>.
function(holmgang_embed result function)
  cmake_parse_arguments(PARSE_ARGV 2 embed "" "FROM;EXCLUDE" "GLOB;BUILT")
  cmake_path(ABSOLUTE_PATH embed_FROM NORMALIZE)
  list(TRANSFORM embed_GLOB PREPEND "${embed_FROM}/")
  file(GLOB_RECURSE paths CONFIGURE_DEPENDS RELATIVE "${embed_FROM}" ${embed_GLOB})
  foreach(unwanted "(^|/)(__pycache__|node_modules|build)/" "(^|/)\\.[a-z]+_cache/" ${embed_EXCLUDE})
    list(FILTER paths EXCLUDE REGEX "${unwanted}")
  endforeach()
  list(SORT paths)
  list(TRANSFORM paths PREPEND "${embed_FROM}/" OUTPUT_VARIABLE files)
  foreach(file IN LISTS embed_BUILT)
    cmake_path(GET file FILENAME name)
    list(APPEND paths "web/${name}")
    list(APPEND files "${file}")
  endforeach()

  string(MAKE_C_IDENTIFIER "holmgang_${function}" prefix)
  set(data "")
  set(entries "")
  set(index 0)
  foreach(path file IN ZIP_LISTS paths files)
    math(EXPR index "${index} + 1")
    set(symbol ${prefix}_${index})
    string(APPEND data "EMBED(${symbol}, R\"(${file})\")\n")
    string(APPEND entries "      {R\"(${path})\", {&${symbol}, &${symbol}_end}},\n")
  endforeach()
  set(source "${CMAKE_CURRENT_BINARY_DIR}/embedded/${prefix}.cpp")
  string(REGEX MATCH "(.*)::(.*)" function "holmgang::${function}")
  file(CONFIGURE OUTPUT "${source}" @ONLY CONTENT [[
#include "holmgang/core/embedded_file.hpp"

#define EMBED(symbol, file)                                                                      \
  __asm__(".pushsection .rodata\n" #symbol ": .incbin \"" file "\"\n" #symbol "_end:\n.popsection"); \
  extern "C" __attribute__((visibility("hidden"))) const char symbol, symbol##_end;
@data@
namespace @CMAKE_MATCH_1@ {
EmbeddedFiles @CMAKE_MATCH_2@() {
  static const std::vector<EmbeddedFile> files{
@entries@  };
  return files;
}
}
]])
  set_source_files_properties("${source}" PROPERTIES OBJECT_DEPENDS "${files}")
  set(${result} "${source}" PARENT_SCOPE)
endfunction()
