# Sets HOLMGANG_ABI to a fingerprint of the version and the public headers. A game's plug-in shares C++ objects with
# the program that loads it, so both must have the same one.
block(PROPAGATE HOLMGANG_ABI)
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/include/*.hpp")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
  set(digest "")
  foreach(header IN LISTS headers)
    file(SHA1 "${header}" of_one)
    string(SHA1 digest "${digest}${of_one}")
  endforeach()
  string(SUBSTRING ${digest} 0 8 digest)
  set(HOLMGANG_ABI "${PROJECT_VERSION}+${digest}")
endblock()
