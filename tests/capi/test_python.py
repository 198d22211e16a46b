"""libbfbench.so inside a Python process, which has signal handlers and threads of its own."""

import os
import re
import signal
import subprocess
import sys
import textwrap
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LIBRARIES = Path(os.environ["BFBENCH"]).resolve().parents[1] / "lib"

PRELUDE = """
import ctypes, embed, faulthandler, os, resource, signal, threading
from embed import Error, Limits, Program, library
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

def status_of(source, **limits):
    try:
        Program(source).run(limits=Limits(**limits))
    except Error as error:
        return error.status

def limits_work():
    return (status_of(b"+[>+]", tape_cells=1000), status_of(b"+[]", timeout_seconds=0.02)) == (3, 5)
"""


class PythonTest(unittest.TestCase):
    def python(self, code, status=0):
        """Returns what the code wrote to either stream."""
        result = subprocess.run(
            [sys.executable, "-B", "-u", "-c", PRELUDE + textwrap.dedent(code)],
            cwd=ROOT / "examples/embed-python", env={**os.environ, "LD_LIBRARY_PATH": LIBRARIES},
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, timeout=300, check=False)
        self.assertEqual(result.returncode, status, result.stdout)
        return result.stdout

    def test_the_example(self):
        self.assertEqual(self.python("embed.main()"),
                         "IBM\nstopped: the run was cancelled\n")

    def test_threads_share_a_program_and_have_their_own_limits(self):
        output = self.python("""
            from concurrent.futures import ThreadPoolExecutor
            shift = Program(b",[+.,]")
            def work(byte):
                return shift.run(bytes([byte]) * 9000) == bytes([byte + 1]) * 9000 and limits_work()
            print(sum(ThreadPoolExecutor(8).map(work, range(1, 25))))
            """)
        self.assertEqual(output, "24\n")

    def test_pythons_timer_and_handlers_work_during_a_run(self):
        output = self.python("""
            token = library.bfbench_token_new()
            runner = threading.Thread(target=lambda: print(status_of(b"+[]", token=token)))
            runner.start()
            signal.signal(signal.SIGALRM, lambda *_: library.bfbench_cancel(token))
            signal.setitimer(signal.ITIMER_REAL, 0.1, 0.1)
            assert limits_work()
            while runner.is_alive():
                runner.join(0.1)
            signal.setitimer(signal.ITIMER_REAL, 0)
            try:
                signal.raise_signal(signal.SIGINT)
            except KeyboardInterrupt:
                print("interrupted")
            """)
        self.assertEqual(output, "7\ninterrupted\n")

    def test_faulthandler_reports_a_real_crash_once_and_no_limit(self):
        for first in ("pass", "limits_work()", "faulthandler.enable(); limits_work()"):
            output = self.python(f"""
                {first}
                faulthandler.disable()
                faulthandler.enable()
                print(limits_work())
                ctypes.string_at(8)
                """, status=-signal.SIGSEGV)
            self.assertTrue(output.startswith("True\nFatal Python error: Segmentation"), output)
            self.assertEqual(output.count("Fatal Python error"), 1)

    def test_unloading_leaves_the_handlers_their_code(self):
        output = self.python("""
            import _ctypes
            assert limits_work()
            _ctypes.dlclose(library._handle)
            signal.raise_signal(signal.SIGURG)
            print("alive")
            """)
        self.assertEqual(output, "alive\n")

    def test_two_copies_of_the_library_live_side_by_side(self):
        output = self.python("""
            import shutil, tempfile
            with tempfile.TemporaryDirectory() as folder:
                twin = ctypes.CDLL(shutil.copy(os.environ["LD_LIBRARY_PATH"] + "/libbfbench.so",
                                               folder))
            for name in "bfbench_compile", "bfbench_run", "bfbench_program_free":
                getattr(twin, name).argtypes = getattr(library, name).argtypes
            def works(embedded):
                embed.library = embedded
                return status_of(b"+[>+]", tape_cells=1000) == 3
            print(all(works(embedded) for embedded in [library, twin] * 100) and limits_work())
            """)
        self.assertEqual(output, "True\n")

    def test_a_thread_may_exit_inside_a_callback(self):
        """Python ends its daemon threads that way when it shuts down."""
        output = self.python("""
            import time
            write = ctypes.cast(library.pthread_exit, ctypes.c_void_p)
            callbacks = (ctypes.c_void_p * 4)(None, write)
            program = Program(b"+[.]")
            threading.Thread(target=library.bfbench_run_callbacks, daemon=True,
                             args=(program._handle, callbacks, None, None)).start()
            while len(os.listdir("/proc/self/task")) > 1:
                time.sleep(0.01)
            print(limits_work())
            """)
        self.assertEqual(output, "True\n")

    def test_a_tape_that_does_not_fit_is_an_error(self):
        output = self.python("""
            resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
            print(status_of(b"+", tape_cells=1 << 32), limits_work())
            """)
        self.assertEqual(output, "9 True\n")

    def test_no_memory_for_native_code_is_an_error(self):
        output = self.python("""
            hot = Program(b",[>++++++++++[>++++++++++[>+.+.<-]<-]<-]")
            hot.run(b"")
            buffer = ctypes.create_string_buffer(1 << 16)
            soft, hard = resource.getrlimit(resource.RLIMIT_AS)
            room = [bytes(50_000) for _ in range(100)][-1]  # The heap keeps what is freed below it.
            resource.setrlimit(resource.RLIMIT_AS, (0, hard))
            status = library.bfbench_run(hot._handle, b"\\xff", 1, buffer, len(buffer), None, None)
            resource.setrlimit(resource.RLIMIT_AS, (soft, hard))
            print(status, len(hot.run(b"\\xff")))
            """)
        self.assertEqual(output, "9 51000\n")

    def test_the_library_exports_what_its_header_declares(self):
        exported = subprocess.check_output(
            ["nm", "-D", "--defined-only", "--format=just-symbols", LIBRARIES / "libbfbench.so"],
            text=True)
        declared = re.findall(r"\b(bfbench_\w+)\(", (ROOT / "capi/bfbench.h").read_text())
        self.assertEqual(sorted(exported.split()), sorted(declared))


if __name__ == "__main__":
    unittest.main()
