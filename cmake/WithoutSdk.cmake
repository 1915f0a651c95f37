# A portable wheel has this as its holmgang-config.cmake, so that a build that looks for the SDK learns why it fails.
# The static libraries would link only with the very compiler and libraries that built the wheel.
set(holmgang_FOUND FALSE)
string(CONCAT holmgang_NOT_FOUND_MESSAGE
  "This Holmgang is from a portable wheel, which has no C++ SDK. To build C++ agents and games, install Holmgang "
  "from its sources instead: run 'pip install --force-reinstall .' in a checkout.")
unset(holmgang_DIR CACHE) # So that the next search can find a real one.
