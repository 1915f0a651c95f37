include(GoogleTest)

# For clang-tidy, which looks beside the unified sources.
configure_file(.clang-tidy .clang-tidy COPYONLY)

set(folders pinned)
if(HOLMGANG_UNIT_TESTS)
  list(APPEND folders core world ai engine ${built_in_games} hosting lab server cli fuzz)
endif()
if(HOLMGANG_SANITIZE_THREADS)
  set(folders hosting) # The other threads are reached through the program, from tests/python.
endif()

# One program for each folder. Tests may include private headers from src/.
foreach(folder IN LISTS folders)
  if(folder IN_LIST built_in_games)
    set(game "${PROJECT_SOURCE_DIR}/games/${folder}")
    string(REPLACE "-" "_" folder ${folder})
    holmgang_sources(sources ${folder} "${game}/tests")
    add_executable(${folder}_tests ${sources})
    target_include_directories(${folder}_tests PRIVATE "${game}")
  else()
    holmgang_sources(sources ${folder})
    add_executable(${folder}_tests ${sources})
  endif()
  target_include_directories(${folder}_tests PRIVATE . "${PROJECT_SOURCE_DIR}/src")
  target_link_libraries(${folder}_tests PRIVATE holmgang::holmgang fmt::fmt PNG::PNG TIFF::TIFF pugixml::pugixml
                        GTest::gmock GTest::gtest_main)
  target_compile_definitions(${folder}_tests PRIVATE
    HOLMGANG_PROGRAM="$<TARGET_FILE:holmgang>" HOLMGANG_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  # Optimising the tests' own code costs more build time than it saves.
  target_compile_options(${folder}_tests PRIVATE -O0)
  add_dependencies(${folder}_tests holmgang)
  if(HOLMGANG_SANITIZE)
    # A sanitized program is slow to start, so each runs once. The long matches that measure strength are left to GCC.
    add_test(NAME ${folder} COMMAND ${folder}_tests --gtest_brief=1 $<$<STREQUAL:${folder},pinned>:--gtest_filter=-*Strength.*>
             COMMAND_EXPAND_LISTS)
  else()
    gtest_discover_tests(${folder}_tests TEST_PREFIX "${folder}." DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
  endif()
endforeach()

target_include_directories(pinned_tests PRIVATE ../games/tanks) # For its profiles and saves.
if(HOLMGANG_UNIT_TESTS)
  target_include_directories(fuzz_tests PRIVATE ../games/tanks)
  set(fuzz_libraries fmt::fmt TIFF::TIFF ZLIB::ZLIB holmgang_system::zstd)
  target_sources(fuzz_tests PRIVATE engine/random_values.cpp)
  target_link_libraries(fuzz_tests PRIVATE ${fuzz_libraries})
endif()
if(HOLMGANG_FUZZ)
  file(GLOB sources CONFIGURE_DEPENDS fuzz/*.cpp)
  list(FILTER sources EXCLUDE REGEX "_test\\.cpp$")
  add_executable(fuzzer ${sources} engine/random_values.cpp)
  set_target_properties(fuzzer PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_include_directories(fuzzer PRIVATE . ../games/tanks "${PROJECT_SOURCE_DIR}/src")
  target_link_libraries(fuzzer PRIVATE holmgang_server holmgang_games ${fuzz_libraries})
  # The mutators' own branches must not guide the search.
  target_compile_options(fuzzer PRIVATE -O0 -fno-sanitize=fuzzer-no-link -Wno-unused-command-line-argument)
  # The linker keeps the first copy of an inline function, which should be one that is optimised and guides.
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer $<TARGET_OBJECTS:holmgang_core>
                      $<TARGET_OBJECTS:holmgang_world> $<TARGET_OBJECTS:holmgang_engine>)
endif()

if(HOLMGANG_SANITIZE)
  set_tests_properties(cli engine PROPERTIES COST 1) # The longest start first.
else()
  add_test(NAME pinned.Playthrough.WithScalarRays COMMAND pinned_tests --gtest_filter=Playthrough.*)
  set_tests_properties(pinned.Playthrough.WithScalarRays PROPERTIES ENVIRONMENT HOLMGANG_SIMD=off)
endif()
