"""Arrays indexed at run time, by carrying the index along the tape."""

from .compiler import Compiler, Expression, Operand

STRIDE = 4


class Array:
    """Each element is a record. An access walks out to it, leaving a trail to follow back."""

    def __init__(self, compiler: Compiler, length: int) -> None:
        self._compiler = compiler
        start = compiler.reserve(length * STRIDE)
        self._trail, self._index, self._cargo, self._value = range(start, start + STRIDE)

    def __getitem__(self, index: Operand) -> Expression:
        def add_to(c: Compiler, target: int) -> None:
            # Via a temporary, because the index may itself read this array.
            with c.temporaries(1) as (position,):
                c.evaluate(index, position)
                c.move(position, self._index)
            self._walk_out(with_cargo=False)
            c.copy(self._value, self._cargo, via=self._index)
            self._walk_back(with_cargo=True)
            c.move(self._cargo, target)
        return Expression(add_to)

    def __setitem__(self, index: Operand, value: Operand) -> None:
        c = self._compiler
        with c.temporaries(2) as (position, cargo):
            c.evaluate(index, position)
            c.evaluate(value, cargo)
            c.move(position, self._index)
            c.move(cargo, self._cargo)
        self._walk_out(with_cargo=True)
        c.clear(self._value)
        c.move(self._cargo, self._value)
        self._walk_back(with_cargo=False)

    def _walk_out(self, with_cargo: bool) -> None:
        c = self._compiler
        with c.walk(self._index, STRIDE):
            c.add(self._index, -1)
            c.move(self._index, self._index + STRIDE)
            if with_cargo:
                c.move(self._cargo, self._cargo + STRIDE)
            c.add(self._trail + STRIDE, 1)

    def _walk_back(self, with_cargo: bool) -> None:
        c = self._compiler
        with c.walk(self._trail, -STRIDE):
            c.add(self._trail, -1)
            if with_cargo:
                c.move(self._cargo, self._cargo - STRIDE)
