"""Runs Brainfuck through libbfbench.so, and cancels an endless program from another thread."""

import ctypes
import threading
from ctypes import POINTER, Structure, byref, c_char, c_char_p, c_double, c_size_t
from ctypes import c_uint64, c_void_p


class Report(Structure):
    _fields_ = [("bytes_read", c_uint64), ("bytes_written", c_uint64), ("message", c_char * 512)]


class Limits(Structure):
    _fields_ = [("timeout_seconds", c_double), ("tape_cells", c_uint64), ("eof_reads", c_uint64),
                ("output_bytes", c_uint64), ("token", c_void_p)]


library = ctypes.CDLL("libbfbench.so.0")
library.bfbench_compile.argtypes = [c_char_p, c_size_t, c_void_p, POINTER(c_void_p),
                                    POINTER(Report)]
library.bfbench_run.argtypes = [c_void_p, c_char_p, c_size_t, c_void_p, c_size_t, POINTER(Limits),
                                POINTER(Report)]
library.bfbench_token_new.restype = c_void_p
for function in library.bfbench_program_free, library.bfbench_cancel, library.bfbench_token_free:
    function.argtypes = [c_void_p]
    function.restype = None


class Error(Exception):
    """`status` is a bfbench_status."""

    def __init__(self, status: int, report: Report) -> None:
        super().__init__(report.message.decode(errors="replace"))
        self.status = status


class Program:
    def __init__(self, source: bytes) -> None:
        self._handle, report = c_void_p(), Report()
        if status := library.bfbench_compile(source, len(source), None, byref(self._handle),
                                             report):
            raise Error(status, report)

    def __del__(self) -> None:
        library.bfbench_program_free(self._handle)

    def run(self, data: bytes = b"", limits: Limits | None = None) -> bytes:
        """Other Python threads go on meanwhile, as ctypes releases the interpreter's lock."""
        output, report = ctypes.create_string_buffer(1 << 16), Report()
        if status := library.bfbench_run(self._handle, data, len(data), output, len(output),
                                         limits, report):
            raise Error(status, report)
        return ctypes.string_at(output, report.bytes_written)


def main() -> None:
    print(Program(b",[+.,]").run(b"HAL").decode())

    token = library.bfbench_token_new()
    canceller = threading.Timer(0.1, library.bfbench_cancel, [token])
    canceller.start()
    try:
        Program(b"+[]").run(limits=Limits(token=token))
    except Error as error:
        print("stopped:", error)
    canceller.join()
    library.bfbench_token_free(token)


if __name__ == "__main__":
    main()
