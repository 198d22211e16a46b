"""What only Linux or its C library has stays in platform/linux/."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

LINUX_ONLY = re.compile(
    r"<(linux/\w+|asm/\w+|sys/(auxv|epoll|eventfd|inotify|prctl|sendfile|signalfd|syscall|sysinfo"
    r"|timerfd)|elf|link|malloc|sched|ucontext)\.h>"
    r'|"/(proc|sys)\b'
    r"|\b(MADV_\w+|MAP_POPULATE|F_SETPIPE_SZ|O_PATH|O_TMPFILE|SIGRT\w+|TEMP_FAILURE_RETRY"
    r"|ru_maxrss|uc_mcontext)\b"
    r"|\b(dup3|gettid|memfd_create|mremap|pipe2|ppoll|syscall|timer_create|\w+_np)\(")


def uses_in(*patterns):
    return [f"{path.relative_to(ROOT)}: {use.group()}"
            for pattern in patterns for path in sorted(ROOT.glob(pattern))
            if path.suffix in (".cc", ".h") for use in LINUX_ONLY.finditer(path.read_text())]


class BoundaryTest(unittest.TestCase):
    def test_the_other_folders_go_through_the_platform_interface(self):
        folders = [f"{folder}/**/*" for folder in ("frontend", "backends", "capi", "harness")]
        self.assertEqual(uses_in("platform/*", *folders), [])

    def test_the_search_finds_headers_paths_names_and_calls(self):
        found = {use.split(": ")[1] for use in uses_in("platform/linux/*")}
        self.assertLessEqual({"<sys/prctl.h>", '"/proc', "MAP_POPULATE", "ppoll("}, found)


if __name__ == "__main__":
    unittest.main()
