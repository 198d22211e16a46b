"""Control flow by a program counter and memory by pages, as compilers of assembly code have it."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import count

from .compiler import Compiler, Expression, Operand, Variable

PAGE_SIZE = 16
HEADER_SIZE = 5
STRIDE = HEADER_SIZE + PAGE_SIZE


class PagedMemory:
    """An access walks to a page with its operands, picks a slot, and follows its trail home."""

    def __init__(self, compiler: Compiler, pages: int) -> None:
        self._compiler = compiler
        start = compiler.reserve(pages * STRIDE)
        self._first_slot = start + HEADER_SIZE
        self._trail, self._flag, self.page, self.slot, self.cargo = range(start, self._first_slot)

    def load(self) -> None:
        """Consume `page` and `slot`, and leave the value there in `cargo`."""
        c = self._compiler
        self._access(lambda cell: c.copy(cell, self.cargo, via=self.page),
                     outward=[self.slot], homeward=[self.cargo])

    def store(self) -> None:
        """Consume `page`, `slot` and `cargo`."""
        def replace(cell: int) -> None:
            self._compiler.clear(cell)
            self._compiler.move(self.cargo, cell)
        self._access(replace, outward=[self.slot, self.cargo], homeward=[])

    def _access(self, use: Callable[[int], None], outward: list[int], homeward: list[int]) -> None:
        c = self._compiler
        with c.walk(self.page, STRIDE):
            c.add(self.page, -1)
            for cell in (self.page, *outward):
                c.move(cell, cell + STRIDE)
            c.add(self._trail + STRIDE, 1)
        c.switch(self.slot, self._flag,
                 {slot: partial(use, self._first_slot + slot) for slot in range(PAGE_SIZE)})
        with c.walk(self._trail, -STRIDE):
            c.add(self._trail, -1)
            for cell in homeward:
                c.move(cell, cell - STRIDE)


class StateMachine:
    """One loop, whose every trip runs one block and then the load or store that it asked for.

    The statements here end the current block, so they may nest in each other but not in the
    compiler's. There is room for 255 blocks.
    """

    def __init__(self, compiler: Compiler, pages: int) -> None:
        self._compiler = compiler
        self._memory = PagedMemory(compiler, pages)
        # Testing the selector takes the two cells to its right, which are declared before it.
        self._counter, self._loading, self._storing, _, _, self._selector = (
            variable.cell for variable in compiler.variables(6))
        self._labels = count(1)  # A program counter of 0 halts.
        self._block = ExitStack()
        self._last_tested = 0

    @contextmanager
    def program(self) -> Iterator[None]:
        c, entry = self._compiler, next(self._labels)
        self._jump(entry)
        with c.loop(self._counter):
            c.move(self._counter, self._selector)
            self._begin_block(entry)
            yield
            self._block.close()
            c.add(self._selector, self._last_tested)
            c.clear(self._selector)
            with c.repeat(self._loading):
                self._memory.load()
            with c.repeat(self._storing):
                self._memory.store()

    @contextmanager
    def while_(self, condition: Expression) -> Iterator[None]:
        test = self._continue_in_new_block()
        body, after = next(self._labels), next(self._labels)
        self._jump(after)
        with self._compiler.if_(condition):
            self._compiler.add(self._counter, body - after)
        self._begin_block(body)
        yield
        self._jump(test)
        self._begin_block(after)

    def load(self, variable: Variable, page: int, slot: Operand) -> None:
        self._request(self._loading, page, slot)
        self._compiler.clear(variable.cell)
        self._compiler.move(self._memory.cargo, variable.cell)

    def store(self, page: int, slot: Operand, value: Operand) -> None:
        self._compiler.evaluate(value, self._memory.cargo)
        self._request(self._storing, page, slot)

    def _request(self, flag: int, page: int, slot: Operand) -> None:
        c = self._compiler
        c.add(self._memory.page, page)
        c.evaluate(slot, self._memory.slot)
        c.add(flag, 1)
        self._continue_in_new_block()

    def _continue_in_new_block(self) -> int:
        label = next(self._labels)
        self._jump(label)
        self._begin_block(label)
        return label

    def _jump(self, label: int) -> None:
        self._compiler.add(self._counter, label)

    def _begin_block(self, label: int) -> None:
        """Add a link to the chain of tests. The selector holds the counter less the last label."""
        self._block.close()
        self._compiler.add(self._selector, self._last_tested - label)
        self._last_tested = label
        self._block.enter_context(self._compiler.if_zero(self._selector))
