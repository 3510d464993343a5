"""Spells a curve of the eta-T pairing as C."""

from motecrypt.sw.catalog.constants import word_array
from motecrypt.sw.catalog.params import EtaCurve
from motecrypt.sw.field.gf2_constants import field_symbol

# A Gaussian integer. Frobenius's map tau is i - 1.
Gaussian = tuple[int, int]

_UNITS = {(0, 1): 1, (-1, 0): 2, (0, -1): 3, (1, 0): 4}
_CALLS = ("product", "power", "mul", "convert", "hash", "mul_hashed", "pair_hashed")


def _times(x: Gaussian, y: Gaussian) -> Gaussian:
    return x[0] * y[0] - x[1] * y[1], x[0] * y[1] + x[1] * y[0]


def _gcd(x: Gaussian, y: Gaussian) -> Gaussian:
    while any(y):
        norm = y[0] ** 2 + y[1] ** 2
        real, imaginary = ((2 * c + norm) // (2 * norm) for c in _times(x, (y[0], -y[1])))
        near = _times((real, imaginary), y)
        x, y = y, (x[0] - near[0], x[1] - near[1])
    return x


def tau_digits(n: Gaussian) -> list[int]:
    """As `mc_tau_digits`. One of the four units leaves a multiple of tau^3, and so two zeros."""
    digits, (a, b) = [], n
    while a or b:
        digits.append(0)
        for (x, y), digit in _UNITS.items() if (a + b) % 2 else ():
            if (a - x + b - y) % 4 == 0 and (a - x - b + y) % 4 == 0:
                a, b, digits[-1] = a - x, b - y, digit
                break
        a, b = (b - a) // 2, (-a - b) // 2
    return digits[::-1]


def _membership(curve: EtaCurve) -> Gaussian:
    """The curve's points are the Gaussian integers modulo tau^m - 1, and this is its factor."""
    power = (1, 0)
    for _ in range(curve.m):
        power = _times(power, (-1, 1))
    return _gcd((power[0] - 1, power[1]), (curve.order, 0))


def descriptor(curve: EtaCurve, order_arrays: str, shared_members: str) -> str:
    even_terms = [power for power in range(2, curve.m, 2) if curve.poly >> power & 1]
    if curve.m % 8 != 7 or curve.order % 4 != 1 or even_terms:
        raise ValueError(f"{curve.name} needs other formulas")
    # Without even terms, the trace of z^j is 0 for 0 < j < m. That of a^2 b + a b^2 is then 1.
    elements = {"gx": curve.gx, "gy": curve.gy, "step_a": 2, "step_b": 1 << curve.m // 2}
    arrays = [word_array(name, curve.m, value) for name, value in elements.items()]
    members = []
    for name, n in (("membership", _membership(curve)), ("cofactor", (curve.cofactor, 0))):
        digits = tau_digits(n)
        arrays.append(f"static const int8_t {name}[] MC_ROM = {{{', '.join(map(str, digits))}}};")
        members.append(f".{name} = {{{name}, {len(digits)}}}")
    field, definitions = field_symbol(curve.poly), "\n".join(arrays)
    calls = ", ".join(f".{name} = mc_eta_curve_{name}" for name in _CALLS)
    return f"""\
/* Generated from sw/params. */
#include "pairing/eta.h"

extern const mc_gf2_field {field};

{order_arrays}
{definitions}

static const mc_eta_constants constants MC_ROM = {{
    .field = &{field}, .generator = {{gx, gy}}, .steps = {{step_a, step_b}}, {", ".join(members)}}};

const mc_pairing_curve {curve.c_symbol} MC_ROM = {{
#ifndef MC_PAIRING_ONLY_ETA
    .brought = {{{calls}}},
#endif
    .eta = &constants, .family = MC_ETA, .degree = 1, .half = 2, .has_short_form = 1,
    {shared_members}}};
"""
