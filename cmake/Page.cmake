# Makes the target holmgang_pages, which builds web/ into app.html and report.html.
# The work is done on a copy, so that the source tree stays as it is.
function(holmgang_build_pages)
  set(web "${PROJECT_SOURCE_DIR}/web")
  set(work "${PROJECT_BINARY_DIR}/web")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${web}/src/*")
  file(GLOB settings CONFIGURE_DEPENDS LIST_DIRECTORIES false "${web}/*.json" "${web}/*.mjs")
  file(MAKE_DIRECTORY "${work}")

  add_custom_command(OUTPUT "${work}/installed" WORKING_DIRECTORY "${work}" VERBATIM
    COMMAND "${CMAKE_COMMAND}" -E copy "${web}/package.json" "${web}/package-lock.json" .
    COMMAND "${HOLMGANG_NPM}" ci --omit=dev --no-audit --no-fund --loglevel=error
    COMMAND "${CMAKE_COMMAND}" -E touch installed
    DEPENDS "${web}/package-lock.json" COMMENT "Installing the browser app's packages from npm")
  add_custom_command(OUTPUT "${work}/app.html" "${work}/report.html" WORKING_DIRECTORY "${work}" VERBATIM
    COMMAND "${CMAKE_COMMAND}" -E rm -rf src
    COMMAND "${CMAKE_COMMAND}" -E copy_directory "${web}/src" src
    COMMAND "${CMAKE_COMMAND}" -E copy ${settings} .
    COMMAND "${HOLMGANG_NODE}" build.mjs app app.html
    COMMAND "${HOLMGANG_NODE}" build.mjs report report.html
    DEPENDS "${work}/installed" ${sources} ${settings} COMMENT "Building the browser app and the report page")
  add_custom_target(holmgang_pages DEPENDS "${work}/app.html" "${work}/report.html")
endfunction()

# Compiles one of those pages into `target`, as holmgang::built_<name>_page().
function(holmgang_add_page target name)
  set(work "${PROJECT_BINARY_DIR}/web")
  file(CONFIGURE OUTPUT "${work}/${name}_page.cpp" @ONLY CONTENT [[
#include <string_view>

__asm__(".pushsection .rodata\n"
        "holmgang_@name@_start: .incbin \"@work@/@name@.html\"\n"
        "holmgang_@name@_end:\n"
        ".popsection");
extern "C" __attribute__((visibility("hidden"))) const char holmgang_@name@_start, holmgang_@name@_end;

namespace holmgang {
std::string_view built_@name@_page() { return {&holmgang_@name@_start, &holmgang_@name@_end}; }
}
]])
  set_source_files_properties("${work}/${name}_page.cpp" PROPERTIES OBJECT_DEPENDS "${work}/${name}.html")
  target_sources(${target} PRIVATE "${work}/${name}_page.cpp")
  add_dependencies(${target} holmgang_pages)
endfunction()
