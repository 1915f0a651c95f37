# Finds the libraries that Holmgang is built on. The installed package reads this file too, since a program that
# links the static libraries needs theirs.

# Adds `debian_package` to the list holmgang_missing unless `name` is found. Further arguments go to find_package.
macro(holmgang_find debian_package name)
  find_package(${name} ${ARGN} QUIET)
  if(NOT ${name}_FOUND)
    list(APPEND holmgang_missing ${debian_package})
  endif()
endmacro()

# Likewise for a library without a CMake package, which becomes the target holmgang_system::<name>.
# Further arguments are the names of its library files.
function(holmgang_find_plain debian_package name header)
  find_path(holmgang_${name}_include ${header} PATH_SUFFIXES recastnavigation)
  set(libraries "")
  foreach(library IN LISTS ARGN)
    find_library(holmgang_${library}_library ${library})
    list(APPEND libraries "${holmgang_${library}_library}")
  endforeach()
  if(NOT holmgang_${name}_include OR libraries MATCHES "-NOTFOUND")
    set(holmgang_missing ${holmgang_missing} ${debian_package} PARENT_SCOPE)
  elseif(NOT TARGET holmgang_system::${name})
    add_library(holmgang_system::${name} INTERFACE IMPORTED)
    target_include_directories(holmgang_system::${name} INTERFACE "${holmgang_${name}_include}")
    target_link_libraries(holmgang_system::${name} INTERFACE ${libraries})
  endif()
endfunction()

# Sets `result` to the advice for holmgang_missing. CMake does not wrap a line that is indented.
function(holmgang_advice result)
  list(REMOVE_DUPLICATES holmgang_missing)
  list(SORT holmgang_missing)
  list(JOIN holmgang_missing " " names)
  set(${result} "Holmgang needs packages that are missing. On Debian 12, run as root:\n  apt-get install ${names}\n"
      PARENT_SCOPE)
endfunction()

macro(holmgang_find_libraries)
  holmgang_find(libboost-dev Boost 1.74 CONFIG)
  holmgang_find(libcli11-dev CLI11 CONFIG)
  holmgang_find(libeigen3-dev Eigen3 3.4 CONFIG)
  holmgang_find(libfmt-dev fmt CONFIG)
  holmgang_find(libglm-dev glm CONFIG)
  holmgang_find(libhwy-dev hwy CONFIG)
  holmgang_find(libpng-dev PNG)
  holmgang_find(libpugixml-dev pugixml CONFIG)
  holmgang_find(libsqlite3-dev SQLite3)
  holmgang_find(libtomlplusplus-dev tomlplusplus CONFIG)
  holmgang_find(nlohmann-json3-dev nlohmann_json CONFIG)
  holmgang_find(zlib1g-dev ZLIB)
  holmgang_find(libc6-dev Threads)
  holmgang_find_plain(libtinygltf-dev tinygltf tiny_gltf.h tinygltf)
  holmgang_find_plain(librecast-dev recast Recast.h Recast Detour)
  holmgang_find_plain(libxxhash-dev xxhash xxhash.h xxhash)
  holmgang_find_plain(libzstd-dev zstd zstd.h zstd)
endmacro()
