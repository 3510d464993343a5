"""Copies the firmware from the SPI flash to RAM before the CPU starts."""

from migen import Array, Cat, If, Module, Mux, Signal

_WAKE = 0xAB  # an iCE40 puts the flash to sleep once it has read its bitstream
_READ = 0x03
_WINDOW = 64  # bit times in which a command is sent
_PRELUDE = 2048  # bit times from one command to the other: over 30 µs, for the flash to wake


def _bit_of(pattern: int, index: Signal) -> Signal:
    """The pattern fills a window, and is sent from its top bit."""
    return Array(pattern >> place & 1 for place in reversed(range(_WINDOW)))[index]


class FlashLoader(Module):
    """Reads `size` bytes from `offset` on, at two cycles a bit, and then sets `done`.

    While `write` is high, `byte` belongs at `address`.
    """

    def __init__(self, offset: int, size: int) -> None:
        self.select_n = Signal(reset=1)
        self.clock = Signal()
        self.to_flash = Signal()
        self.from_flash = Signal()

        self.write = Signal()
        self.address = Signal(max=size + 1)
        self.byte = Signal(8)
        self.done = Signal()

        count = Signal(4 + len(self.address))
        copying = Signal()
        bit_time = count[1 : _PRELUDE.bit_length()]
        index = bit_time[: (_WINDOW - 1).bit_length()]
        window = bit_time[len(index) :]
        last_window = window == _PRELUDE // _WINDOW - 1

        # The first byte arrives in the prelude's last eight bit times, to be whole at address 0.
        waking = (window == 0) & (index >= _WINDOW - 8)
        asking = last_window & (index >= _WINDOW - 40)
        selected = Signal()
        command = Mux(
            last_window, _bit_of((_READ << 24 | offset) << 8, index), _bit_of(_WAKE, index)
        )
        self.comb += [
            selected.eq(Mux(copying, ~self.done, waking | asking)),
            self.address.eq(count[4:]),
            self.write.eq(copying & ~self.done & (count[:4] == 1)),
        ]
        self.sync += [
            self.select_n.eq(~selected),
            self.clock.eq(selected & count[0]),
            self.to_flash.eq(command & ~copying),
            If(self.clock, self.byte.eq(Cat(self.from_flash, self.byte))),
            If(~self.done, count.eq(count + 1)),
            If(
                ~copying & (Cat(count[0], bit_time) == 2 * _PRELUDE - 1), copying.eq(1), count.eq(0)
            ),
            If(self.address & size == size, self.done.eq(1)),
        ]
