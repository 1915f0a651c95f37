add_executable(paintbol_survey paintbol_survey.cpp)
target_link_libraries(paintbol_survey PRIVATE holmgang::holmgang fmt::fmt)
