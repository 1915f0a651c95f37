# Builds the minizip in the folder SOURCES, which has no CMake project.
cmake_minimum_required(VERSION 3.25)
project(minizip C)

find_package(ZLIB REQUIRED)
add_library(minizip STATIC "${SOURCES}/ioapi.c" "${SOURCES}/unzip.c" "${SOURCES}/zip.c")
target_link_libraries(minizip PRIVATE ZLIB::ZLIB)
set_target_properties(minizip PROPERTIES POSITION_INDEPENDENT_CODE ON)
install(TARGETS minizip)
install(FILES "${SOURCES}/ioapi.h" "${SOURCES}/unzip.h" "${SOURCES}/zip.h" DESTINATION include/minizip)
