# The toolchain of the Clang presets: the version that CI uses, or else the system's own.
find_program(CMAKE_CXX_COMPILER NAMES clang++-19 clang++ REQUIRED)
