# Builds Recast and Detour from their sources, so that they give the same bits as Debian's x86-64 libraries.
# Debian's arm64 ones fuse multiply-adds, which moves nearest points, slides and paths.
include(DebianSource)
holmgang_debian_source(recast recastnavigation)
set(HOLMGANG_RECAST_LICENCE "${recast}/License.txt" CACHE INTERNAL "")

file(GLOB sources "${recast}/Recast/Source/*.cpp" "${recast}/Detour/Source/*.cpp")
holmgang_library(holmgang_recast ${sources} "${CMAKE_CURRENT_LIST_DIR}/recast/stable_qsort.cpp")
target_include_directories(holmgang_recast SYSTEM PUBLIC
  "$<BUILD_INTERFACE:${recast}/Recast/Include>" "$<BUILD_INTERFACE:${recast}/Detour/Include>")
target_compile_options(holmgang_recast PRIVATE -w -ffp-contract=off -fno-math-errno
  -include "${CMAKE_CURRENT_LIST_DIR}/recast/stable_qsort.hpp")
set_target_properties(holmgang_recast PROPERTIES EXPORT_NAME private_recast)
set_property(GLOBAL APPEND PROPERTY holmgang_layers holmgang_recast)
add_library(holmgang_system::recast ALIAS holmgang_recast)
