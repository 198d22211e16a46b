"""The building blocks of the generated programs."""

import operator
import unittest

from program_generator_support import interpret

from program_generator.arrays import Array
from program_generator.compiler import Compiler, Expression
from program_generator.lanes import Lane
from program_generator.registers import Registers
from program_generator.state_machine import PAGE_SIZE, StateMachine
from program_generator.text import DecimalCounter, read_number, write_byte, write_number


def compiler_with_inputs(count):
    c = Compiler()
    variables = c.variables(count)
    for variable in variables:
        c.read(variable.cell)
    return c, *variables


class ExpressionTest(unittest.TestCase):
    def test_operators_match_python_and_keep_their_operands(self):
        shared = (operator.add, operator.sub, operator.floordiv, operator.mod,
                  operator.lt, operator.gt)
        for compiled, expected in [*zip(shared, shared), (Expression.equals, operator.eq)]:
            c, left, right = compiler_with_inputs(2)
            for value in (compiled(left, right), left, right):
                write_byte(c, value)
            for x, y in ((0, 1), (7, 7), (7, 8), (200, 9), (255, 255)):
                with self.subTest(operator=expected.__name__, x=x, y=y):
                    self.assertEqual(interpret(c.code(), bytes([x, y])),
                                     bytes([expected(x, y) % 256, x, y]))

    def test_python_if_on_an_expression_is_refused(self):
        with self.assertRaises(TypeError):
            bool(Compiler().variable() < 3)


class StatementTest(unittest.TestCase):
    def test_if_else_takes_one_branch(self):
        c, condition = compiler_with_inputs(1)
        with c.if_else(condition) as (then, otherwise):
            with then:
                write_byte(c, ord("y"))
            with otherwise:
                write_byte(c, ord("n"))
        self.assertEqual(interpret(c.code(), b"\5"), b"y")
        self.assertEqual(interpret(c.code(), b"\0"), b"n")

    def test_switch_ignores_other_values(self):
        c, selector, flag, result = compiler_with_inputs(3)
        c.switch(selector.cell, flag.cell,
                 {2: lambda: c.add(result.cell, 20), 5: lambda: c.add(result.cell, 50)})
        c.write(result.cell)
        self.assertEqual([interpret(c.code(), bytes([value]))[0] for value in range(7)],
                         [0, 0, 20, 0, 0, 50, 0])

    def test_variable_inside_a_statement_is_refused(self):
        c = Compiler()
        with self.assertRaises(ValueError), c.times(2):
            c.variable()


class DataTest(unittest.TestCase):
    def test_array_indexed_by_its_own_element(self):
        c, index = compiler_with_inputs(1)
        array = Array(c, 4)
        array[index] = 9
        array[0] = index
        write_byte(c, array[array[0]])
        write_byte(c, array[1])
        self.assertEqual(interpret(c.code(), b"\3"), b"\x09\0")

    def test_numbers_round_trip(self):
        c = Compiler()
        number = c.variable()
        read_number(c, number)
        write_number(c, number, max_digits=4)
        for text in (b"0", b"7", b"100", b"1009"):
            self.assertEqual(interpret(c.code(), text + b"\n", cell_bits=16), text)

    def test_counter_outgrows_a_cell(self):
        c = Compiler()
        counter = DecimalCounter(c, max_digits=4)
        with c.times(3), c.times(100):
            counter.increment()
        counter.write()
        self.assertEqual(interpret(c.code()), b"300")

    def test_register_subtraction_wraps_and_compares(self):
        digits = 6
        for base in (2, 10):
            for x, y in ((45, 19), (19, 45), (33, 33), (0, 0)):
                c = Compiler()
                no_borrow = c.variable()
                bank = Registers(c, base, digits, count=4)
                _, _, left, right = bank.names
                bank.add_constant(left, x)
                bank.add_constant(right, y)
                bank.subtract(left, right)
                bank.carry(left, overflow=no_borrow)
                for position in range(digits):
                    write_byte(c, bank.digit(left, position))
                write_byte(c, no_borrow)
                expected = [(x - y) // base**position % base for position in range(digits)]
                with self.subTest(base=base, x=x, y=y):
                    self.assertEqual(list(interpret(c.code())), [*expected, x >= y])


class CompilerShapeTest(unittest.TestCase):
    def test_state_machine_keeps_every_slot_of_every_page_apart(self):
        c, pages = Compiler(), 3
        slot, value = c.variables(2)
        machine = StateMachine(c, pages)
        with machine.program():
            with machine.while_(slot < PAGE_SIZE):
                for page in range(pages):
                    machine.store(page, slot, 99)
                    machine.store(page, slot, slot * pages + page)
                c.increase(slot, 1)
            with machine.while_(slot):
                c.increase(slot, -1)
                for page in reversed(range(pages)):
                    machine.load(value, page, slot)
                    write_byte(c, value)
        self.assertEqual(list(interpret(c.code())), list(reversed(range(pages * PAGE_SIZE))))

    def test_lane_keeps_elements_and_variables_apart(self):
        c = Compiler()
        lane = Lane(c, length=3, variables=2)
        index, other = lane.variables
        lane.assign(index, 2)
        lane[0] = 1
        lane[index] = 9
        lane[lane[0]] = lane[index] + index
        lane[index] = 4
        lane.assign(other, lane[1] + 1)
        for value in (lane[0], lane[1], lane[2], index, other):
            write_byte(c, value)
        self.assertEqual(list(interpret(c.code())), [1, 11, 4, 2, 12])
