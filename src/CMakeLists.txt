# Each layer uses only those above it.

holmgang_layer(core ABOVE glm::glm
  USES Boost::headers nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus holmgang_system::xxhash
       holmgang_system::utf8proc holmgang_system::zstd)
target_include_directories(holmgang_core PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
target_compile_features(holmgang_core PUBLIC cxx_std_20)
# Fused multiply-adds would make results depend on the compiler and the processor.
target_compile_options(holmgang_core PUBLIC -ffp-contract=off -fno-math-errno)
if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  target_compile_options(holmgang_core PUBLIC -fsigned-char) # As it is there.
endif()
if(HOLMGANG_SANITIZE)
  target_link_options(holmgang_core INTERFACE -fsanitize=address,undefined)
endif()

holmgang_layer(world ABOVE holmgang_core USES Boost::headers hwy::hwy PNG::PNG TIFF::TIFF holmgang_system::recast
                                              holmgang_system::tinygltf pugixml::pugixml Threads::Threads)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "aarch64")
  # SVE's vectors have no size, so they cannot be members of the ray kernels' structs. NEON remains.
  target_compile_definitions(holmgang_world PRIVATE "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
endif()
holmgang_layer(ai ABOVE holmgang_core USES Eigen3::Eigen)
holmgang_layer(engine ABOVE holmgang_world holmgang_ai USES pugixml::pugixml holmgang_system::zstd)
holmgang_layer(hosting ABOVE holmgang_engine USES Boost::headers hwy::hwy holmgang_system::minizip Threads::Threads ${CMAKE_DL_LIBS})
holmgang_embed(embedded python_sdk_files FROM ../python/holmgang GLOB *.py EXCLUDE "^_(api|learning|training)/")
holmgang_embed(starters starter_files FROM ../starters GLOB *)
target_sources(holmgang_hosting PRIVATE ${embedded} ${starters})
target_compile_definitions(holmgang_hosting PRIVATE HOLMGANG_ABI="${HOLMGANG_ABI}" HOLMGANG_LIBRARY_FOLDER="${CMAKE_INSTALL_LIBDIR}")
holmgang_layer(lab ABOVE holmgang_hosting holmgang_ai USES Boost::headers Eigen3::Eigen hwy::hwy SQLite::SQLite3 Threads::Threads)
holmgang_build_pages()
holmgang_add_page(holmgang_lab report.html)
holmgang_layer(server ABOVE holmgang_lab USES Boost::headers Threads::Threads ZLIB::ZLIB)
holmgang_add_page(holmgang_server app.html)
holmgang_layer(league ABOVE holmgang_server USES absl::time Boost::headers holmgang_system::minizip holmgang_system::sodium holmgang_system::utf8proc Threads::Threads)
holmgang_add_page(holmgang_league league.html)
holmgang_add_page(holmgang_league editor.js)
holmgang_layer(cli ABOVE holmgang_league holmgang_games USES CLI11::CLI11 holmgang_system::utf8proc)
holmgang_embed(scripts shell_scripts FROM cli/shells GLOB *)
target_sources(holmgang_cli PRIVATE ${scripts})
target_compile_definitions(holmgang_cli PRIVATE HOLMGANG_VERSION="${PROJECT_VERSION}")
add_library(holmgang::holmgang ALIAS holmgang_cli)
set_target_properties(holmgang_cli PROPERTIES EXPORT_NAME holmgang)

add_executable(holmgang cli/main.cpp)
target_include_directories(holmgang PRIVATE .)
target_link_libraries(holmgang PRIVATE holmgang::holmgang)

if(HOLMGANG_SANITIZE)
  # Optimising these costs more build time than their tests save.
  foreach(layer hosting lab server league cli)
    target_compile_options(holmgang_${layer} PRIVATE -O0)
  endforeach()
endif()
if(CMAKE_CROSSCOMPILING_EMULATOR)
  # Likewise, and these decide nothing in a match.
  foreach(layer lab server league cli)
    target_compile_options(holmgang_${layer} PRIVATE -O0)
  endforeach()
endif()
if(HOLMGANG_SANITIZE_THREADS)
  # The tests spend their time in these.
  foreach(layer core world)
    target_compile_options(holmgang_${layer} PRIVATE -O1)
  endforeach()
endif()
