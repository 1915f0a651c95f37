# The toolchain of the portable wheel: the compiler, glibc and libraries that tools/wheel/build.py prepares.
cmake_path(SET holmgang_prefix NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../build/wheel/prefix")
set(CMAKE_C_COMPILER "${holmgang_prefix}/bin/${CMAKE_HOST_SYSTEM_PROCESSOR}-conda-linux-gnu-gcc")
set(CMAKE_CXX_COMPILER "${holmgang_prefix}/bin/${CMAKE_HOST_SYSTEM_PROCESSOR}-conda-linux-gnu-g++")
set(CMAKE_PREFIX_PATH "${holmgang_prefix}")
set(CMAKE_FIND_ROOT_PATH "${holmgang_prefix}")
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
foreach(kind INCLUDE LIBRARY PACKAGE)
  set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()

# Holmgang writes models without pictures.
set(CMAKE_CXX_FLAGS_INIT "-DTINYGLTF_NO_STB_IMAGE -DTINYGLTF_NO_STB_IMAGE_WRITE -DTINYGLTF_NO_EXTERNAL_IMAGE")
string(APPEND CMAKE_CXX_FLAGS_INIT " -Wno-stringop-overread") # GCC 12.4 raises it falsely in std::vector.
# What is copied from the newer libstdc++ stays private, so that it cannot replace a part of the system's.
foreach(kind EXE MODULE SHARED)
  set(CMAKE_${kind}_LINKER_FLAGS_INIT "-L\"${holmgang_prefix}/oldest\" -Wl,--exclude-libs,ALL -pthread -s")
endforeach()
