foreach(survey paintbol_survey steal_tower_speeds steal_tower_survey)
  add_executable(${survey} ${survey}.cpp)
  target_link_libraries(${survey} PRIVATE holmgang::holmgang fmt::fmt)
endforeach()
