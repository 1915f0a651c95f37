file(GLOB surveys CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/games/*/bench/*.cpp")
foreach(survey IN LISTS surveys)
  cmake_path(GET survey STEM name)
  add_executable(${name} "${survey}")
  cmake_path(GET survey PARENT_PATH folder)
  target_include_directories(${name} PRIVATE "${folder}/.." "${PROJECT_SOURCE_DIR}/src")
  target_link_libraries(${name} PRIVATE holmgang::holmgang fmt::fmt)
endforeach()

add_executable(statistics_survey statistics_survey.cpp)
target_include_directories(statistics_survey PRIVATE "${PROJECT_SOURCE_DIR}/src" "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(statistics_survey PRIVATE holmgang_lab fmt::fmt)

add_executable(grid_path_speeds grid_path_speeds.cpp)
target_include_directories(grid_path_speeds PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(grid_path_speeds PRIVATE holmgang_world Boost::headers fmt::fmt)

add_executable(match_copies match_copies.cpp)
target_link_libraries(match_copies PRIVATE holmgang_games holmgang_hosting fmt::fmt)
