# The C++ SDK. Link holmgang::holmgang, or call holmgang_add_game; every other target here is private and may change.
include("${CMAKE_CURRENT_LIST_DIR}/holmgang-dependencies.cmake")

set(HOLMGANG_BUILDS_RECAST @HOLMGANG_BUILDS_RECAST@)
set(holmgang_missing "")
holmgang_find_libraries()
if(holmgang_missing)
  holmgang_advice(holmgang_NOT_FOUND_MESSAGE)
  set(holmgang_FOUND FALSE)
  return()
endif()

include("${CMAKE_CURRENT_LIST_DIR}/holmgang-targets.cmake")

set(HOLMGANG_ABI "@HOLMGANG_ABI@")
set(HOLMGANG_WEB_DIR "${CMAKE_CURRENT_LIST_DIR}/sdk/web")
include("${CMAKE_CURRENT_LIST_DIR}/sdk/cmake/Game.cmake")
