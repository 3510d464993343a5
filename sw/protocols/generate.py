"""Okamoto's second generator on each curve. docs/schemes.md states the derivation."""

import dataclasses
import hashlib

from motecrypt.rtl.ecc163.field import BinaryField
from motecrypt.sw.catalog import params
from motecrypt.sw.catalog.constants import byte_array
from motecrypt.sw.catalog.params import BinaryCurve, Curve, PrimeCurve
from motecrypt.sw.ec import prime_constants
from motecrypt.sw.pairing.algebra import Field

_TAG = b"motecrypt Okamoto generator"


def _even_y(curve: PrimeCurve, x: int) -> int | None:
    """Here the cofactor is 1."""
    square = Field(curve.p, (0,))(x**3 + curve.a * x + curve.b)
    return square.root().coefficients[0] if x < curve.p and square.is_square() else None


def _y_of_even_slope(curve: BinaryCurve, x: int) -> int | None:
    """y/x solves z^2 + z = x + a + b/x^2. The point has order n if the cofactor divides it."""
    field = BinaryField(curve.poly)
    z = field.solve_quadratic(x ^ curve.a ^ field.divide(curve.b, field.square(x)))
    slope_at_half = field.solve_quadratic(x ^ curve.a)
    if z is None or slope_at_half is None:
        return None
    y = field.multiply(x, z & ~1)
    x_squared_of_half = y ^ field.multiply(x, slope_at_half)
    if curve.cofactor == 4 and field.solve_quadratic(x_squared_of_half) is None:
        return None
    return y


def _encode(curve: Curve, x: int, y: int) -> bytes:
    return b"\x04" + x.to_bytes(curve.field_bytes) + y.to_bytes(curve.field_bytes)


def _second_generator(curve: BinaryCurve | PrimeCurve) -> tuple[int, int]:
    for counter in range(256):
        seed = _TAG + _encode(curve, curve.gx, curve.gy) + bytes([counter])
        x = int.from_bytes(hashlib.sha512(seed).digest()) % (1 << curve.bits)
        y = _even_y(curve, x) if isinstance(curve, PrimeCurve) else _y_of_even_slope(curve, x)
        if y is not None:
            return x, y
    raise ValueError(f"no hash lies on {curve.name}")


def descriptor(curve: BinaryCurve | PrimeCurve) -> str:
    x, y = _second_generator(curve)
    comb = ""
    if isinstance(curve, PrimeCurve):
        comb = prime_constants.combs(dataclasses.replace(curve, gx=x, gy=y))
    return f"""\
/* Generated from sw/params: {curve.name}. */
#include "protocols/identify.h"

{byte_array("second", _encode(curve, x, y))}
{comb}
const mc_okamoto_curve mc_okamoto_{curve.name} MC_ROM = {{
    &{curve.c_symbol}, {{second, {"comb" if comb else "NULL"}}}}};
"""


def files() -> dict[str, str]:
    curves = [entry for entry in params.every() if isinstance(entry, BinaryCurve | PrimeCurve)]
    return {f"mc_okamoto_{curve.name}.c": descriptor(curve) for curve in curves}
