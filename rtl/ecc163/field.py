"""Binary-field arithmetic on Python integers, for the core's model."""

from dataclasses import dataclass


@dataclass(frozen=True)
class BinaryField:
    """GF(2)[z] modulo `poly`, where bit j of an integer is the coefficient of z^j."""

    poly: int

    @property
    def degree(self) -> int:
        return self.poly.bit_length() - 1

    def multiply(self, left: int, right: int) -> int:
        product, overflow = 0, 1 << self.degree
        for digit in f"{right:b}":
            product <<= 1
            if product & overflow:
                product ^= self.poly
            if digit == "1":
                product ^= left
        return product

    def square(self, value: int) -> int:
        wide, m = int(f"{value:b}", 4), self.degree
        while wide >> m:
            wide ^= self.poly << wide.bit_length() - 1 - m
        return wide

    def solve_quadratic(self, constant: int) -> int | None:
        """A root of t^2 + t = constant, if there is one. In an odd degree it is the half-trace."""
        root = constant
        for _ in range(self.degree // 2):
            root = self.square(self.square(root)) ^ constant
        return root if self.square(root) ^ root == constant else None

    def divide(self, numerator: int, denominator: int) -> int:
        """By the extended Euclidean algorithm."""
        if denominator == 0:
            raise ZeroDivisionError("division by zero in a binary field")
        remainder, other_remainder, factor, other_factor = denominator, self.poly, 1, 0
        while remainder != 1:
            shift = remainder.bit_length() - other_remainder.bit_length()
            if shift < 0:
                remainder, other_remainder = other_remainder, remainder
                factor, other_factor = other_factor, factor
            remainder ^= other_remainder << abs(shift)
            factor ^= other_factor << abs(shift)
        return self.multiply(numerator, factor)
