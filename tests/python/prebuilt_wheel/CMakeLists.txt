# Stands in for the top CMakeLists.txt, to make a real wheel from the binaries in the build folder PREBUILT.
cmake_minimum_required(VERSION 3.25)
project(prebuilt_wheel NONE)

load_cache("${PREBUILT}" READ_WITH_PREFIX "" NB_DIR CMAKE_CXX_COMPILER HOLMGANG_RECAST_LICENCE)
find_program(PATCHELF patchelf REQUIRED)
include(../../../cmake/Wheel.cmake)
holmgang_fill_wheel("${PREBUILT}")
