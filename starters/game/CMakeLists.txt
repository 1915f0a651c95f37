cmake_minimum_required(VERSION 3.25)
project(my-game CXX)

# The SDK is looked for in CMAKE_PREFIX_PATH, in the environment that pip installs to, and where local.cmake says.
include(local.cmake OPTIONAL)
cmake_path(SET environment NORMALIZE "${Python_EXECUTABLE}/../..")
find_package(holmgang REQUIRED HINTS "${environment}" ${HOLMGANG_SDK})

holmgang_add_game(my-game)
