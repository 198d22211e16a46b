"""What the scripts and CMake do on a system that is not like Debian."""

import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


class InFolder(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="with space ")))

    def call(self, *command, **options):
        return subprocess.run(command, capture_output=True, text=True, cwd=self.folder, **options)


class WithoutAptTest(InFolder):
    def script(self, command, programs, **environment):
        """Runs with a PATH that has only the shell's basics, and stand-ins for `programs`."""
        for name in ["bash", "dirname", "realpath"]:
            (self.folder / name).symlink_to(shutil.which(name))
        for name in programs:
            (self.folder / name).symlink_to(shutil.which("true"))
        return self.call(*command, env={"PATH": str(self.folder), **environment})

    def setup(self, commands, programs, **environment):
        text = f'set -euo pipefail; source "$0"; {commands}; echo went on'
        return self.script(["bash", "-c", text, ROOT / "scripts/setup.bash"], programs,
                           **environment)

    def test_names_all_that_is_missing_and_stops(self):
        result = self.script([ROOT / "scripts/bfbench", "--version"], ["make", "python3"])
        self.assertEqual(result.returncode, 2)
        self.assertEqual([line for line in result.stderr.splitlines() if "matplotlib" not in line],
                         ["Missing: c++", "Missing: cmake"])

    def test_goes_on_in_silence_if_all_is_there(self):
        result = self.setup("need_build_packages", ["my-c++", "cmake", "make", "python3"],
                            CXX="my-c++ -m64")
        self.assertEqual((result.stdout, result.stderr), ("went on\n", ""))

    def test_names_an_optional_package_and_goes_on(self):
        result = self.setup("optional_packages=(python3-absent); need_packages python3-absent", [])
        self.assertEqual((result.stdout, result.stderr),
                         ("went on\n", "Going on without: absent for /usr/bin/python3\n"))


class CMakeTest(InFolder):
    def configure(self, text, languages="NONE"):
        (self.folder / "CMakeLists.txt").write_text(
            f"cmake_minimum_required(VERSION 3.25)\nproject(trial {languages})\n{text}")
        return self.call("cmake", "-S.", "-Bbuild", "-DCMAKE_BUILD_TYPE=Release",
                         f"-DCMAKE_MODULE_PATH={ROOT}/cmake")

    def abseil_with(self, archives):
        """The files that would be linked for two libraries, given those archives beside them."""
        for name in archives:
            (self.folder / name).touch()
        result = self.configure("""
            foreach(name base status)
              add_library(absl::${name} SHARED IMPORTED)
              set_target_properties(absl::${name} PROPERTIES IMPORTED_CONFIGURATIONS "DEBUG;RELEASE"
                IMPORTED_LOCATION_DEBUG "${CMAKE_SOURCE_DIR}/${name}-debug.so.1.0"
                IMPORTED_LOCATION_RELEASE "${CMAKE_SOURCE_DIR}/${name}.so.1.0")
            endforeach()
            include(StaticAbseil)
            file(GENERATE OUTPUT linked
              CONTENT "$<TARGET_FILE_NAME:absl::base> $<TARGET_FILE_NAME:absl::status>")""")
        self.assertEqual(result.returncode, 0, result.stderr)
        return (self.folder / "build/linked").read_text().split()

    def test_links_abseils_archives(self):
        self.assertEqual(self.abseil_with(["base.a", "status.a"]), ["base.a", "status.a"])

    def test_links_only_shared_libraries_if_one_archive_is_missing(self):
        self.assertEqual(self.abseil_with(["base.a"]), ["base.so.1.0", "status.so.1.0"])

    def test_names_every_missing_library_at_once(self):
        result = self.configure("""
            set(CMAKE_DISABLE_FIND_PACKAGE_absl ON)
            set(CMAKE_DISABLE_FIND_PACKAGE_CLI11 ON)
            include(Dependencies)""", languages="CXX")
        self.assertNotEqual(result.returncode, 0)
        self.assertRegex(result.stderr, r"Missing:\s+Abseil\s+CLI11\s+Install them")

    def test_takes_a_notice_from_the_builder_and_lists_one_that_is_missing(self):
        (self.folder / "LICENSE").write_text("Some terms")
        result = self.call("cmake", "-Dnames=given;unknown", f"-Dfolder={self.folder}/notices",
                           f"-Dnotice_given={self.folder}/LICENSE",
                           f"-Dfile_unknown={self.folder}/unknown.h",
                           "-P", ROOT / "cmake/GatherNotices.cmake")
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertEqual((self.folder / "notices/given").read_text(), "Some terms")
        self.assertEqual((self.folder / "notices/MISSING").read_text().split(),
                         ["-DBFBENCH_NOTICE_unknown=FILE"])
