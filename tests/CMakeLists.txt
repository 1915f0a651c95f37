include(GoogleTest)

# For clang-tidy, which looks beside the unified sources.
configure_file(.clang-tidy .clang-tidy COPYONLY)

set(folders pinned)
if(HOLMGANG_UNIT_TESTS)
  list(APPEND folders core world ai engine paintbol steal_tower tanks hosting lab server cli)
endif()
if(HOLMGANG_SANITIZE_THREADS)
  set(folders hosting) # The other threads are reached through the program, from tests/python.
endif()

# One program for each folder. Tests may include private headers from src/.
foreach(folder IN LISTS folders)
  holmgang_sources(sources ${folder})
  add_executable(${folder}_tests ${sources})
  target_include_directories(${folder}_tests PRIVATE . "${PROJECT_SOURCE_DIR}/src")
  target_link_libraries(${folder}_tests PRIVATE holmgang::holmgang fmt::fmt PNG::PNG pugixml::pugixml
                        GTest::gmock GTest::gtest_main)
  target_compile_definitions(${folder}_tests PRIVATE
    HOLMGANG_PROGRAM="$<TARGET_FILE:holmgang>" HOLMGANG_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  # Optimising the tests' own code costs more build time than it saves.
  target_compile_options(${folder}_tests PRIVATE -O0)
  add_dependencies(${folder}_tests holmgang)
  gtest_discover_tests(${folder}_tests TEST_PREFIX "${folder}." DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
endforeach()

add_test(NAME pinned.Playthrough.WithScalarRays COMMAND pinned_tests --gtest_filter=Playthrough.*)
set_tests_properties(pinned.Playthrough.WithScalarRays PROPERTIES ENVIRONMENT HOLMGANG_SIMD=off)
