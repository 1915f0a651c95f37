# For clang-tidy, which looks beside the unified sources.
configure_file(.clang-tidy .clang-tidy COPYONLY)

list(JOIN built_in_games "\",\"" game_names)

# Makes the program NAME_tests of the folder's sources. They may include private headers from src/.
function(holmgang_tests name folder)
  holmgang_sources(sources ${name} "${folder}")
  add_executable(${name}_tests ${sources})
  target_include_directories(${name}_tests PRIVATE . "${PROJECT_SOURCE_DIR}/src")
  target_link_libraries(${name}_tests PRIVATE holmgang::holmgang fmt::fmt PNG::PNG TIFF::TIFF pugixml::pugixml
                        GTest::gmock GTest::gtest_main)
  target_compile_definitions(${name}_tests PRIVATE HOLMGANG_PROGRAM="$<TARGET_FILE:holmgang>"
    HOLMGANG_SOURCE_DIR="${PROJECT_SOURCE_DIR}" HOLMGANG_GAMES="${game_names}")
  # Optimising the tests' own code costs more build time than it saves.
  target_compile_options(${name}_tests PRIVATE -O0)
  add_dependencies(${name}_tests holmgang)
  # Each runs as one process, in which its tests share maps. Under the sanitizers, matches for strength take too long.
  add_test(NAME ${name} COMMAND_EXPAND_LISTS
           COMMAND ${name}_tests --gtest_brief=1 $<$<BOOL:${HOLMGANG_SANITIZE}>:--gtest_filter=-Strength.*>)
endfunction()

if(HOLMGANG_SANITIZE_THREADS)
  holmgang_tests(hosting hosting) # The other threads are reached through the program, from Python's tests.
  return()
endif()

foreach(folder core world ai engine hosting lab server cli fuzz pinned)
  holmgang_tests(${folder} ${folder})
endforeach()

foreach(game IN LISTS built_in_games)
  string(REPLACE "-" "_" identifier ${game})
  holmgang_tests(${identifier} "${PROJECT_SOURCE_DIR}/games/${game}/tests")
  target_include_directories(${identifier}_tests PRIVATE "${PROJECT_SOURCE_DIR}/games/${game}")
  # On the map of seed 1, Tanks gives the check `samples` too little to try.
  add_test(NAME ${identifier}.conformance COMMAND holmgang conform ${game} --strict)
endforeach()

add_test(NAME pinned.scalar_rays COMMAND pinned_tests --gtest_brief=1 --gtest_filter=Playthrough.*)
set_tests_properties(pinned.scalar_rays PROPERTIES ENVIRONMENT HOLMGANG_SIMD=off)

# A game's tests/conformance.txt lists more settings that must conform: on each line, a name and then flags.
foreach(game IN LISTS built_in_games)
  file(GLOB listing CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/games/${game}/tests/conformance.txt")
  if(listing)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${listing}")
    file(STRINGS "${listing}" lines REGEX "^[a-z]")
    string(REPLACE "-" "_" identifier ${game})
    foreach(line IN LISTS lines)
      separate_arguments(flags UNIX_COMMAND "${line}")
      list(POP_FRONT flags name)
      add_test(NAME ${identifier}.conformance.${name} COMMAND holmgang conform ${game} --strict ${flags})
    endforeach()
  endif()
endforeach()

# For its profiles and saves.
target_include_directories(pinned_tests PRIVATE ../games/tanks)
target_include_directories(fuzz_tests PRIVATE ../games/tanks)

set(fuzz_libraries fmt::fmt TIFF::TIFF ZLIB::ZLIB holmgang_system::zstd)
target_link_libraries(fuzz_tests PRIVATE ${fuzz_libraries})
if(HOLMGANG_FUZZ)
  file(GLOB sources CONFIGURE_DEPENDS fuzz/*.cpp)
  list(FILTER sources EXCLUDE REGEX "_test\\.cpp$")
  add_executable(fuzzer ${sources})
  set_target_properties(fuzzer PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_include_directories(fuzzer PRIVATE . ../games/tanks "${PROJECT_SOURCE_DIR}/src")
  target_link_libraries(fuzzer PRIVATE holmgang_league holmgang_games ${fuzz_libraries})
  # The mutators' own branches must not guide the search.
  target_compile_options(fuzzer PRIVATE -O0 -fno-sanitize=fuzzer-no-link -Wno-unused-command-line-argument)
  # The linker keeps the first copy of an inline function, which should be one that is optimised and guides.
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer $<TARGET_OBJECTS:holmgang_core>
                      $<TARGET_OBJECTS:holmgang_world> $<TARGET_OBJECTS:holmgang_engine>)
endif()
