# Checks of the examples, surveys and starters.

add_test(NAME examples.SentryBeatsRandom
         COMMAND sentry match paintbol sentry random --seed 1 --set map.size=120)
set_tests_properties(examples.SentryBeatsRandom PROPERTIES PASS_REGULAR_EXPRESSION "blue \\(sentry\\) wins")

add_test(NAME bench.SomeIslandsArePlayable COMMAND paintbol_survey islands 4)
set_tests_properties(bench.SomeIslandsArePlayable PROPERTIES LABELS slow)

# Compiled here for the warnings and for clang-tidy. tests/python builds and plays them as a user does.
file(GLOB starters CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/games/*/starters/cpp/*.cpp")
add_library(starters OBJECT ${starters})
target_link_libraries(starters PRIVATE holmgang::holmgang)
foreach(target starters dunes summit)
  target_compile_options(${target} PRIVATE -O0)
endforeach()

# Only clang-tidy reads this. tests/python builds the new game outside the checkout.
set(game "${PROJECT_SOURCE_DIR}/starters/game")
holmgang_sources(sources new_game "${game}")
file(CONFIGURE OUTPUT package.hpp CONTENT "")
add_library(new_game OBJECT EXCLUDE_FROM_ALL ${sources})
target_include_directories(new_game PRIVATE "${game}" "${game}/include" "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(new_game PRIVATE holmgang::holmgang)
