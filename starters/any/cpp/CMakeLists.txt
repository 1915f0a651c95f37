cmake_minimum_required(VERSION 3.25)
project(bot CXX)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# When holmgang runs the build, it names its own SDK.
if(DEFINED ENV{holmgang_DIR})
  set(holmgang_DIR "$ENV{holmgang_DIR}" CACHE PATH "Where holmgang-config.cmake is" FORCE)
endif()
find_package(holmgang REQUIRED)

add_executable(bot bot.cpp)
target_link_libraries(bot PRIVATE holmgang::holmgang)
