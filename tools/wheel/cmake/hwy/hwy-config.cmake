# Highway 1.0 installs no CMake package of its own.
if(NOT TARGET hwy::hwy)
  add_library(hwy::hwy STATIC IMPORTED)
  set_target_properties(hwy::hwy PROPERTIES IMPORTED_LOCATION "${CMAKE_CURRENT_LIST_DIR}/../../libhwy.a")
  target_include_directories(hwy::hwy INTERFACE "${CMAKE_CURRENT_LIST_DIR}/../../../include")
endif()
