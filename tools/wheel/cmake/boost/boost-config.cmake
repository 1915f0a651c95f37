# conda-forge has Boost's CMake package only with its compiled libraries, which Holmgang does not use.
if(NOT TARGET Boost::headers)
  add_library(Boost::headers INTERFACE IMPORTED)
  target_include_directories(Boost::headers INTERFACE "${CMAKE_CURRENT_LIST_DIR}/../../../include")
endif()
