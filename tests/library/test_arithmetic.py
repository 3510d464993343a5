"""Field and scalar arithmetic against Python's integers, in every configuration."""

from hypothesis import given
from hypothesis import strategies as st
from support.probe import Out, sanitized


def below(limit, lowest=0):
    """Uniform values, and ones with long runs of equal bits."""
    bits = (limit - 1).bit_length()
    edge = st.integers(0, bits)
    runs = st.tuples(edge, edge, edge).map(
        lambda ends: sum((-1) ** i << e for i, e in enumerate(ends))
    )
    uniform = st.randoms(use_true_random=True).map(lambda random: random.getrandbits(bits))
    values = st.one_of(uniform, runs, st.integers(-3, 3))
    return values.map(lambda value: lowest + value % (limit - lowest))


def field_op(probe, name, curve, *operands):
    encoded = map(curve.element_bytes, operands)
    return int.from_bytes(probe.call(name, curve, Out(curve.params.field_bytes), *encoded).value)


def scalar_op(probe, name, curve, *operands):
    encoded = map(curve.scalar_bytes, operands)
    return int.from_bytes(probe.call(name, curve, Out(curve.params.order_bytes), *encoded).value)


@given(data=st.data())
def test_field_operations(each_build, binary_curve, data):
    curve = binary_curve
    field = curve.field
    a, b = (data.draw(below(1 << field.m)) for _ in range(2))
    assert field_op(each_build, "gf2-mul", curve, a, b) == field.mul(a, b)
    assert field_op(each_build, "gf2-sqr", curve, a) == field.sqr(a)
    assert field_op(each_build, "gf2-invert", curve, a) == field.inv(a)


def test_all_ones_fill_every_column_of_a_product(each_build, binary_curve):
    curve = binary_curve
    ones = (1 << curve.field.m) - 1
    assert field_op(each_build, "gf2-mul", curve, ones, ones) == curve.field.sqr(ones)


def test_trace_and_half_trace(each_build, binary_curve):
    curve = binary_curve
    for a in (0, 1, curve.g[0], curve.g[1], curve.b, (1 << curve.field.m) - 1):
        assert field_op(each_build, "gf2-trace", curve, a) == curve.field.trace(a)
        assert field_op(each_build, "gf2-half-trace", curve, a) == curve.field.half_trace(a)


def test_trace_of_every_power_of_z(binary_curve):
    curve = binary_curve
    for i in range(curve.field.m):
        assert field_op(sanitized(), "gf2-trace", curve, 1 << i) == curve.field.trace(1 << i)


@given(data=st.data())
def test_scalar_operations(each_build, curve, data):
    n = curve.n
    a, b = data.draw(below(n)), data.draw(below(n, lowest=1))
    unreduced = data.draw(below(256**curve.params.order_bytes))
    assert scalar_op(each_build, "scalar-divide", curve, a, b) == a * pow(b, -1, n) % n

    one_over_r = scalar_op(each_build, "scalar-mul-add", curve, 1, 1, 0)
    limb_bits = 30  # at most; R exceeds every string that is read, by under two limbs
    widths = range(n.bit_length(), 8 * curve.params.order_bytes + 2 * limb_bits)
    assert any((one_over_r << bits) % n == 1 for bits in widths)
    expected = (a + unreduced * b) * one_over_r % n
    assert scalar_op(each_build, "scalar-mul-add", curve, unreduced, b, a) == expected


def test_division_takes_at_least_the_proven_number_of_steps(probe, curve):
    """No random operand comes near the bound, so only the count shows that it is kept."""
    one = curve.scalar_bytes(1)
    batches = probe.call("scalar-divide", curve, Out(len(one)), one, one).ticks
    assert 4096 * 30 * batches >= 9437 * curve.n.bit_length() + 1
