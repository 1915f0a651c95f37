# The browser app and games' views. HOLMGANG_WEB_DIR names the app's sources.
# The work is done on a copy in the build folder, so that source trees stay as they are.

# Makes the target holmgang_web, which makes that copy and installs its packages, and the target check_views.
function(holmgang_prepare_web)
  if(TARGET holmgang_web)
    return()
  endif()
  find_program(HOLMGANG_NODE NAMES node nodejs)
  find_program(HOLMGANG_NPM npm)
  if(NOT HOLMGANG_NODE OR NOT HOLMGANG_NPM)
    message(FATAL_ERROR "A game's view is built with Node.js 18 or later: sudo apt install nodejs npm")
  endif()
  if(CMAKE_BINARY_DIR STREQUAL CMAKE_SOURCE_DIR)
    message(FATAL_ERROR "Build in a folder of its own: delete CMakeCache.txt, and run cmake -B build")
  endif()

  set(web "${HOLMGANG_WEB_DIR}")
  set(work "${CMAKE_BINARY_DIR}/web")
  set(quietly --no-audit --no-fund --loglevel=error)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${web}/src/*")
  file(MAKE_DIRECTORY "${work}")
  add_custom_command(OUTPUT "${work}/installed" WORKING_DIRECTORY "${work}" VERBATIM
    COMMAND "${CMAKE_COMMAND}" -E copy "${web}/package.json" "${web}/package-lock.json" .
    COMMAND "${HOLMGANG_NPM}" ci --omit=dev ${quietly}
    COMMAND "${CMAKE_COMMAND}" -E touch installed
    DEPENDS "${web}/package-lock.json" COMMENT "Installing the browser app's packages from npm")
  add_custom_command(OUTPUT "${work}/copied" WORKING_DIRECTORY "${work}" VERBATIM
    COMMAND "${CMAKE_COMMAND}" -E rm -rf src
    COMMAND "${CMAKE_COMMAND}" -E copy_directory "${web}/src" src
    COMMAND "${CMAKE_COMMAND}" -E copy "${web}/build.mjs" "${web}/tsconfig.json" .
    COMMAND "${CMAKE_COMMAND}" -E touch copied
    DEPENDS "${work}/installed" "${web}/build.mjs" "${web}/tsconfig.json" ${sources}
    COMMENT "Copying the browser app's sources")
  add_custom_target(holmgang_web DEPENDS "${work}/copied")

  file(GENERATE OUTPUT "${work}/tsconfig.views.json" CONTENT [[
{ "extends": "./tsconfig.json", "include": ["$<JOIN:$<TARGET_PROPERTY:check_views,FOLDERS>,"$<COMMA> ">"] }
]])
  add_custom_command(OUTPUT "${work}/tools_installed" WORKING_DIRECTORY "${work}" VERBATIM
    COMMAND "${HOLMGANG_NPM}" install --include=dev --no-save ${quietly}
    COMMAND "${CMAKE_COMMAND}" -E touch tools_installed
    DEPENDS "${work}/installed" COMMENT "Installing TypeScript from npm")
  add_custom_target(check_views "${HOLMGANG_NODE}" "${work}/node_modules/typescript/bin/tsc" -p "${work}/tsconfig.views.json"
    DEPENDS "${work}/tools_installed" WORKING_DIRECTORY "${CMAKE_SOURCE_DIR}" VERBATIM)
  add_dependencies(check_views holmgang_web)
endfunction()

# Bundles the view in `folder`, and sets `result` to the files that src/server/page.cpp expects of it.
# Call it once in a directory, from the one whose target uses those files.
function(holmgang_build_view result folder)
  holmgang_prepare_web()
  set(work "${CMAKE_BINARY_DIR}/web")
  set(built view.js view.js.hash view.css view.css.hash)
  list(TRANSFORM built PREPEND "${CMAKE_CURRENT_BINARY_DIR}/view/")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${folder}/*")
  add_custom_command(OUTPUT ${built} VERBATIM
    COMMAND "${HOLMGANG_NODE}" "${work}/build.mjs" view "${CMAKE_CURRENT_BINARY_DIR}/view" "${folder}"
    DEPENDS holmgang_web "${work}/copied" ${sources} COMMENT "Bundling ${folder}")
  set_property(TARGET check_views APPEND PROPERTY FOLDERS "${folder}")
  set(${result} "${built}" PARENT_SCOPE)
endfunction()

# Makes the target holmgang_pages, which builds the pages and the script of the league's editor.
function(holmgang_build_pages)
  holmgang_prepare_web()
  set(work "${CMAKE_BINARY_DIR}/web")
  set(built app.html report.html league.html editor.js)
  list(TRANSFORM built PREPEND "${work}/")
  add_custom_command(OUTPUT ${built} WORKING_DIRECTORY "${work}" VERBATIM
    COMMAND "${HOLMGANG_NODE}" build.mjs app app.html
    COMMAND "${HOLMGANG_NODE}" build.mjs report report.html
    COMMAND "${HOLMGANG_NODE}" build.mjs league league.html editor.js
    DEPENDS holmgang_web "${work}/copied" COMMENT "Building the pages")
  add_custom_target(holmgang_pages DEPENDS ${built})
endfunction()

# Compiles one of those files into `target`, as holmgang::built_<its stem>_page().
function(holmgang_add_page target file)
  cmake_path(GET file STEM name)
  set(work "${CMAKE_BINARY_DIR}/web")
  file(CONFIGURE OUTPUT "${work}/${name}_page.cpp" @ONLY CONTENT [[
#include <string_view>

__asm__(".pushsection .rodata\n"
        "holmgang_@name@_start: .incbin \"@work@/@file@\"\n"
        "holmgang_@name@_end:\n"
        ".popsection");
extern "C" __attribute__((visibility("hidden"))) const char holmgang_@name@_start, holmgang_@name@_end;

namespace holmgang {
std::string_view built_@name@_page() { return {&holmgang_@name@_start, &holmgang_@name@_end}; }
}
]])
  set_source_files_properties("${work}/${name}_page.cpp" PROPERTIES OBJECT_DEPENDS "${work}/${file}")
  target_sources(${target} PRIVATE "${work}/${name}_page.cpp")
  add_dependencies(${target} holmgang_pages)
endfunction()
