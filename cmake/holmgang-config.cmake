# The C++ SDK. Link holmgang::holmgang; every other target here is private and may change.
include("${CMAKE_CURRENT_LIST_DIR}/holmgang-dependencies.cmake")

set(holmgang_missing "")
holmgang_find_libraries()
if(holmgang_missing)
  holmgang_advice(holmgang_NOT_FOUND_MESSAGE)
  set(holmgang_FOUND FALSE)
  return()
endif()

include("${CMAKE_CURRENT_LIST_DIR}/holmgang-targets.cmake")
