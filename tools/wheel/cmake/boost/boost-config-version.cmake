set(PACKAGE_VERSION_COMPATIBLE TRUE) # build.py chooses the version.
