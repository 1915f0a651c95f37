# holmgang_add_game(NAME) makes the current folder a game; docs/new-game.md lists what the folder may hold.
# Built-in games and those of other projects are built alike, from the public headers alone.
include("${CMAKE_CURRENT_LIST_DIR}/Sources.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/Page.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/OutsideGame.cmake")

function(holmgang_add_game name)
  if(NOT name MATCHES "^[a-z][a-z0-9]*([-_][a-z0-9]+)*$")
    message(FATAL_ERROR "A game's name is lower-case words joined by hyphens, such as king-of-the-hill, not '${name}'")
  endif()
  string(REPLACE "-" "_" identifier ${name})
  set(library holmgang_${identifier})
  set(generated "${CMAKE_CURRENT_BINARY_DIR}/generated")

  set(view "")
  file(GLOB entry CONFIGURE_DEPENDS web/index.ts) # Unlike EXISTS, this notices a view that is added later.
  if(entry)
    holmgang_build_view(view "${CMAKE_CURRENT_SOURCE_DIR}/web")
  endif()
  holmgang_embed(embedded ${identifier}::package_files FROM . GLOB data/* python/*.py starters/* BUILT ${view})
  file(CONFIGURE OUTPUT "${generated}/package.hpp" @ONLY CONTENT [[
#pragma once

#include "holmgang/detail/package.hpp"

namespace holmgang::@identifier@ {

/// The game defines this, to add itself, its agents and whatever else it has.
void add_to(Registry& registry);
/// The files below data/, python/ and starters/.
EmbeddedFiles package_files();

inline constexpr GamePackage package{"@name@", add_to, package_files};

}  // namespace holmgang::@identifier@
]])

  get_target_property(is_outside holmgang::private_engine IMPORTED)
  if(is_outside)
    set(HOLMGANG_SEPARATE ".*") # An author builds far more often after an edit than from cold.
  endif()
  holmgang_sources(sources ${name} api app bots encoding rules register.cpp)
  holmgang_library(${library} ${sources} ${embedded})
  target_include_directories(${library} PRIVATE . "${generated}" PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
  target_link_libraries(${library} PUBLIC holmgang::private_engine PRIVATE fmt::fmt)
  if(is_outside)
    holmgang_finish_outside_game(${name} ${identifier} "${generated}")
  endif()
endfunction()
