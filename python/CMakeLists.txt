execute_process(COMMAND "${Python_EXECUTABLE}" -m nanobind --cmake_dir
                OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind 3 CONFIG REQUIRED)

# In split mode one binary serves every Python from 3.10 on; the package nanobind-backend holds what differs.
# Its name becomes a macro, in which clang-tidy would take the hyphen for a minus.
holmgang_sources(sources bindings)
nanobind_add_module(_native BACKEND_MODULE nanobind_backend BACKEND_PYPI nanobind_backend
                    NB_SUPPRESS_WARNINGS ${sources})
target_include_directories(_native PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_compile_definitions(_native PRIVATE HOLMGANG_VERSION="${PROJECT_VERSION}")
# Nothing past these two: the libraries of later layers, such as SQLite, would clash with Python's own.
target_link_libraries(_native PRIVATE holmgang_hosting holmgang_games)
target_link_options(_native PRIVATE LINKER:--exclude-libs,ALL)

# With this folder on PYTHONPATH, Python finds the whole package: the extension, and links to the sources.
set(package "${CMAKE_CURRENT_BINARY_DIR}/holmgang")
set_target_properties(_native PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${package}")
file(GLOB parts CONFIGURE_DEPENDS holmgang/* ../games/*/python/holmgang/*)
list(FILTER parts EXCLUDE REGEX "__pycache__$")
file(MAKE_DIRECTORY "${package}")
foreach(part IN LISTS parts)
  cmake_path(GET part FILENAME name)
  file(CREATE_LINK "${part}" "${package}/${name}" SYMBOLIC)
endforeach()
