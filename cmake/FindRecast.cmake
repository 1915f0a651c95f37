# Debian ships Recast and Detour without a CMake package. Defines Recast::Recast, which links both.
find_path(Recast_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation)
find_library(Recast_LIBRARY Recast)
find_library(Detour_LIBRARY Detour)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(Recast
  REQUIRED_VARS Recast_LIBRARY Detour_LIBRARY Recast_INCLUDE_DIR
  REASON_FAILURE_MESSAGE "On Debian: apt-get install librecast-dev")

if(Recast_FOUND AND NOT TARGET Recast::Recast)
  add_library(Recast::Recast INTERFACE IMPORTED)
  target_include_directories(Recast::Recast INTERFACE "${Recast_INCLUDE_DIR}")
  target_link_libraries(Recast::Recast INTERFACE "${Recast_LIBRARY}" "${Detour_LIBRARY}")
endif()
