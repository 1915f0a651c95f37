# Builds the browser app, and compiles its one page into `target` as holmgang::server::built_page().
# The work is done on a copy, so that the source tree stays as it is.
function(holmgang_add_page target)
  set(web "${PROJECT_SOURCE_DIR}/web")
  set(work "${PROJECT_BINARY_DIR}/web")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${web}/src/*")
  file(GLOB settings CONFIGURE_DEPENDS LIST_DIRECTORIES false "${web}/*.json" "${web}/*.mjs" "${web}/*.html")
  file(MAKE_DIRECTORY "${work}")

  add_custom_command(OUTPUT "${work}/installed" WORKING_DIRECTORY "${work}" VERBATIM
    COMMAND "${CMAKE_COMMAND}" -E copy "${web}/package.json" "${web}/package-lock.json" .
    COMMAND "${HOLMGANG_NPM}" ci --omit=dev --no-audit --no-fund --loglevel=error
    COMMAND "${CMAKE_COMMAND}" -E touch installed
    DEPENDS "${web}/package-lock.json" COMMENT "Installing the browser app's packages from npm")
  add_custom_command(OUTPUT "${work}/page.html" WORKING_DIRECTORY "${work}" VERBATIM
    COMMAND "${CMAKE_COMMAND}" -E rm -rf src
    COMMAND "${CMAKE_COMMAND}" -E copy_directory "${web}/src" src
    COMMAND "${CMAKE_COMMAND}" -E copy ${settings} .
    COMMAND "${HOLMGANG_NODE}" build.mjs page.html
    DEPENDS "${work}/installed" ${sources} ${settings} COMMENT "Building the browser app")

  file(CONFIGURE OUTPUT "${work}/built_page.cpp" @ONLY CONTENT [[
#include <string_view>

__asm__(".pushsection .rodata\n"
        "holmgang_page_start: .incbin \"@work@/page.html\"\n"
        "holmgang_page_end:\n"
        ".popsection");
extern "C" __attribute__((visibility("hidden"))) const char holmgang_page_start, holmgang_page_end;

namespace holmgang::server {
std::string_view built_page() { return {&holmgang_page_start, &holmgang_page_end}; }
}
]])
  set_source_files_properties("${work}/built_page.cpp" PROPERTIES OBJECT_DEPENDS "${work}/page.html")
  target_sources(${target} PRIVATE "${work}/built_page.cpp")
endfunction()
