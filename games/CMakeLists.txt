set(built_in_games paintbol steal-tower tanks)
set(built_in_games ${built_in_games} PARENT_SCOPE)

if(HOLMGANG_SANITIZE_THREADS)
  add_compile_options(-O1) # The tests spend their time here.
endif()

# The library holmgang_games has `built_ins()`.
holmgang_layer(games SOURCES built_ins.cpp)
set(includes "")
set(packages "")
foreach(game IN LISTS built_in_games)
  add_subdirectory(${game})
  string(REPLACE "-" "_" identifier ${game})
  target_link_libraries(holmgang_games PUBLIC holmgang_${identifier})
  set_target_properties(holmgang_${identifier} PROPERTIES EXPORT_NAME private_${identifier})
  set_property(GLOBAL APPEND PROPERTY holmgang_layers holmgang_${identifier})
  string(APPEND includes "#include \"${game}/generated/package.hpp\"\n")
  string(APPEND packages "&${identifier}::package, ")
endforeach()
file(CONFIGURE OUTPUT built_in_packages.hpp @ONLY CONTENT [[
#pragma once
#include <array>
@includes@
namespace holmgang {
inline constexpr std::array built_in_packages{@packages@};
}
]])
target_include_directories(holmgang_games PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
