# Builds the tinygltf in the folder SOURCES. Its own project needs copies of other libraries, which Debian removes.
cmake_minimum_required(VERSION 3.25)
project(tinygltf CXX)

find_path(json json.hpp PATH_SUFFIXES nlohmann REQUIRED)
add_library(tinygltf STATIC "${SOURCES}/tiny_gltf.cc")
target_include_directories(tinygltf PRIVATE "${json}" "${json}/..")
set_target_properties(tinygltf PROPERTIES POSITION_INDEPENDENT_CODE ON PUBLIC_HEADER "${SOURCES}/tiny_gltf.h")
install(TARGETS tinygltf)
