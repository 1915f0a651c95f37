include(GoogleTest)

# For clang-tidy, which looks beside the unified sources.
configure_file(.clang-tidy .clang-tidy COPYONLY)

# One program for each folder. Tests may include private headers from src/.
foreach(folder core world ai engine paintbol steal_tower tanks hosting lab server cli pinned)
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

add_test(NAME examples.SentryBeatsRandom
         COMMAND sentry match paintbol sentry random --seed 1 --set map.size=120)
set_tests_properties(examples.SentryBeatsRandom PROPERTIES PASS_REGULAR_EXPRESSION "blue \\(sentry\\) wins")

add_test(NAME bench.SomeIslandsArePlayable COMMAND paintbol_survey islands 4)

# Compiled here for the warnings and for clang-tidy. tests/python builds and plays them as a user does.
file(GLOB starters CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/starters/*/cpp/*.cpp")
add_library(starters OBJECT ${starters})
target_link_libraries(starters PRIVATE holmgang::holmgang)
foreach(target starters dunes summit)
  target_compile_options(${target} PRIVATE -O0)
endforeach()
