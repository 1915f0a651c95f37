# Holmgang's tests build this folder, and it also builds alone against an installed Holmgang:
#
#   cmake -S examples -B build/examples -G Ninja -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build/examples
cmake_minimum_required(VERSION 3.25)
project(holmgang_examples CXX)

if(PROJECT_IS_TOP_LEVEL)
  find_package(holmgang 0.1 REQUIRED)
endif()

foreach(example dunes sentry summit)
  add_executable(${example} ${example}.cpp)
  target_link_libraries(${example} PRIVATE holmgang::holmgang)
endforeach()
