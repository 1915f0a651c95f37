add_executable(sentry sentry.cpp)
target_link_libraries(sentry PRIVATE holmgang::holmgang)
