"""Builds the portable wheel into dist/, and prints its path. Run it as ./run wheel.

All else goes to build/wheel, and a later run repeats only what is out of date.
"""

import json
import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

import conda_forge
import tomllib

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
WORK = ROOT / "build/wheel"
PREFIX = WORK / "prefix"  # cmake/Manylinux.cmake knows this.
NOTICES = PREFIX / "notices"
TOOLCHAIN = ROOT / "cmake/Manylinux.cmake"
MACHINE = platform.machine()
SUBDIR = {"x86_64": "linux-64"}.get(MACHINE, f"linux-{MACHINE}")
POLICY = f"manylinux_{conda_forge.GLIBC.replace('.', '_')}_{MACHINE}"

TOOLS = [f"gxx_impl_{SUBDIR} 12.4.*", f"sysroot_{SUBDIR} {conda_forge.GLIBC}.*", "python 3.11.*", "pip"]
# Those for C++ are held near the versions of Debian 12, against which the tests run.
LIBRARIES = [
    *("cli11 2.3.*", "eigen 3.4.*", "fmt 9.1.*", "glm 0.9.9.8.*", "libboost-headers 1.82.*"),
    *("nlohmann_json 3.11.*", "pugixml 1.13.*", "tomlplusplus 3.3.*"),
    *("libpng 1.6.*", "libsqlite 3.50.*", "libtiff 4.7.0.*", "libutf8proc 2.*", "xxhash 0.8.*"),
    *("libabseil-static 20220623.* cxx17*", "libsodium 1.0.18.*", "zlib 1.*", "zstd 1.5.*"),
]
# The newest that the policy lets a wheel ask of a system.
OLDEST_RUNTIME = ["libstdcxx-ng 7.5.*", "libgcc-ng 7.5.*"]


def run(*words: str | Path) -> None:
    if subprocess.run(words, stdout=sys.stderr, check=False).returncode != 0:
        sys.exit(f"the wheel was not built, since this failed: {' '.join(map(str, words))}")


def debian_source(package: str, licence: str = "LICENSE") -> Path:
    folder = WORK / "sources" / package
    run("bash", ROOT / "tools/unpack_debian", "source", folder, package)
    (NOTICES / package).mkdir(parents=True, exist_ok=True)
    shutil.copy(folder / licence, NOTICES / package)
    return folder


def link_to_oldest_runtime() -> None:
    """Has -lstdc++ take what it can from the oldest libstdc++, and copy only the rest from the compiler's.

    A wholly static one would not do: exceptions pass between the extension and nanobind's backend, which must
    therefore share one runtime.
    """
    (PREFIX / "oldest").mkdir(exist_ok=True)
    (PREFIX / "oldest/libstdc++.so").write_text(
        f'INPUT("{WORK}/runtime/lib/libstdc++.so.6" -l:libstdc++.a)\n'
    )


def build_library(name: str, project: Path, *options: str) -> None:
    folder = PREFIX / "built" / name
    run(
        *("cmake", "-S", project, "-B", folder, "-G", "Ninja", "--log-level=WARNING", "--no-warn-unused-cli"),
        *("--toolchain", TOOLCHAIN, "--install-prefix", PREFIX, "-DCMAKE_INSTALL_LIBDIR=lib"),
        *("-DCMAKE_BUILD_TYPE=Release", "-DCMAKE_INSTALL_MESSAGE=NEVER", *options),
    )
    run("cmake", "--build", folder, "--target", "install")


def build_debians_libraries() -> None:
    """conda-forge lacks tinygltf, and its Highway and Lerc need a newer runtime than the policy allows.

    Its minizip is another library of that name, which would bring OpenSSL.
    """
    parts = [f"-DHWY_ENABLE_{part}=OFF" for part in ("CONTRIB", "EXAMPLES", "TESTS")]
    build_library("highway", debian_source("highway"), *parts)
    build_library("lerc", debian_source("lerc"), "-DBUILD_SHARED_LIBS=ON")
    minizip = debian_source("minizip", licence="MiniZip64_info.txt")
    build_library("minizip", HERE / "minizip", f"-DSOURCES={minizip}")
    build_library("tinygltf", HERE / "tinygltf", f"-DSOURCES={debian_source('tinygltf')}")


def copy_conda_notices() -> None:
    """Of the libraries and of what they depend on, down to the compiler's runtime."""
    records = [json.loads(file.read_text()) for file in PREFIX.glob("conda-meta/*.json")]
    unvisited = {record["name"]: record for record in records}
    specs = list(LIBRARIES)
    while specs:
        name = specs.pop().split()[0]
        if name.startswith(("libgcc", "libstdcxx")) or not (record := unvisited.pop(name, None)):
            continue
        specs += record["depends"]
        licences = Path(record["extracted_package_dir"], "info/licenses")
        if licences.exists():
            shutil.copytree(licences, NOTICES / name, dirs_exist_ok=True)
        elif record["license"] != "blessing":  # SQLite is in the public domain.
            sys.exit(f"the wheel was not built, since {name} came without its licence")


def prepare_prefix() -> None:
    conda_forge.install(WORK / "runtime", OLDEST_RUNTIME)
    conda_forge.install(PREFIX, TOOLS + LIBRARIES, without=["lerc"])
    shutil.copytree(HERE / "cmake", PREFIX / "lib/cmake", dirs_exist_ok=True)
    requirements = tomllib.loads((ROOT / "pyproject.toml").read_text())["build-system"]["requires"]
    stamp, wanted = (
        PREFIX / "prepared",
        repr((requirements, TOOLCHAIN.read_text(), Path(__file__).read_text())),
    )
    if stamp.exists() and stamp.read_text() == wanted:
        return
    for folder in (PREFIX / "built", WORK / "holmgang"):
        shutil.rmtree(folder, ignore_errors=True)
    link_to_oldest_runtime()
    copy_conda_notices()
    run(
        PREFIX / "bin/python",
        "-I",
        "-m",
        "pip",
        "install",
        "--quiet",
        "--root-user-action=ignore",
        *requirements,
    )
    build_debians_libraries()
    stamp.write_text(wanted)


def build_wheel() -> Path:
    settings = {
        "CMAKE_TOOLCHAIN_FILE": TOOLCHAIN,
        "HOLMGANG_PORTABLE_NOTICES": NOTICES,
        "HOLMGANG_RECAST_SOURCE": debian_source("recastnavigation", "License.txt"),
    }
    for folder in ("plain", "audited"):
        shutil.rmtree(WORK / folder, ignore_errors=True)
    run(
        *(
            PREFIX / "bin/python",
            "-I",
            "-m",
            "pip",
            "wheel",
            "--verbose",
            "--no-deps",
            "--no-build-isolation",
        ),
        *("--wheel-dir", WORK / "plain", f"-Cbuild-dir={WORK / 'holmgang'}", ROOT),
        *(f"-Ccmake.define.{name}={value}" for name, value in settings.items()),
    )
    # The wheel has its libraries already, so this only checks it and gives it its tag.
    [plain] = (WORK / "plain").iterdir()
    repair = (sys.executable, "-m", "auditwheel", "repair", "--patcher=none", "--only-plat", "--plat", POLICY)
    run(*repair, "--wheel-dir", WORK / "audited", plain)
    [audited] = (WORK / "audited").iterdir()
    (ROOT / "dist").mkdir(exist_ok=True)
    return Path(shutil.copy(audited, ROOT / "dist"))


if __name__ == "__main__":
    # Flags for the system's compiler, or an active conda environment's, have no place in this build.
    for variable in ("CFLAGS", "CPPFLAGS", "CXXFLAGS", "LDFLAGS", "CMAKE_ARGS", "CMAKE_PREFIX_PATH"):
        os.environ.pop(variable, None)
    os.environ.setdefault("CMAKE_BUILD_PARALLEL_LEVEL", str(len(os.sched_getaffinity(0))))
    prepare_prefix()
    print(build_wheel())
