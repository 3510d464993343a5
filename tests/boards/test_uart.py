"""The board's receiver on a line that is less than perfect."""

import pytest
from migen import Signal, run_simulation

from motecrypt.soc.boards.system import Receiver

BIT = 104  # cycles, on the iCEBreaker


def frames(data, bit=BIT, stop=1):
    bits = [level for byte in data for level in (0, *(byte >> i & 1 for i in range(8)), stop)]
    return [bits[int(cycle / bit)] for cycle in range(int(len(bits) * bit))]


def received(levels):
    pin, heard = Signal(reset=1), bytearray()
    receiver = Receiver(pin, BIT)

    def drive():
        for level in [*levels, *[1] * BIT]:
            yield pin.eq(level)
            yield
            if (yield receiver.valid):
                heard.append((yield receiver.byte))

    run_simulation(receiver, drive())
    return bytes(heard)


@pytest.mark.parametrize("error", [-0.03, 0.03])
def test_bytes_back_to_back_at_a_rate_that_is_off(error):
    assert received(frames(b"\x00\xff\xa5", BIT * (1 + error))) == b"\x00\xff\xa5"


def test_a_glitch_is_no_start_bit():
    assert received([0] * 20 + [1] * BIT + frames(b"k")) == b"k"


def test_a_byte_without_its_stop_bit_is_dropped():
    assert received(frames(b"x", stop=0)[: -BIT // 4] + [1] * BIT + frames(b"k")) == b"k"
