"""The reference SoC's own Wishbone slaves."""

from collections.abc import Sequence

from litex.soc.interconnect import wishbone
from migen import Cat, ClockSignal, If, Instance, Module, Mux, Record, ResetSignal, Signal

TIMEOUT_BITS = 21  # a sleep ends after 2**TIMEOUT_BITS cycles, well beyond any core's longest job


def _bus() -> wishbone.Interface:
    return wishbone.Interface(data_width=32, address_width=32, addressing="word")


def _is_waiting(bus: wishbone.Interface) -> Signal:
    return bus.cyc & bus.stb & ~bus.ack


class MemoryPort(Module):
    """Drives a synchronous single-port macro, which it enables once for each word.

    A write takes one cycle. A read takes two, and each further word of a burst one.
    LiteX's own SRAM reads on every cycle, which a chip could not afford.
    """

    def __init__(self, pads: Record) -> None:
        self.bus = bus = _bus()

        request = bus.cyc & bus.stb
        read = Signal(name="read")
        has_data = Signal(name="has_data")
        in_burst = bus.cti == wishbone.CTI_BURST_INCREMENTING
        self.sync += has_data.eq(read)
        self.comb += [
            read.eq(request & ~bus.we & (~has_data | in_burst)),
            pads.read.eq(read),
            pads.write.eq(Mux(request & bus.we, bus.sel, 0)),
            pads.address.eq(bus.adr + has_data),
            pads.write_data.eq(bus.dat_w),
            bus.dat_r.eq(pads.read_data),
            bus.ack.eq(has_data | (request & bus.we)),
        ]


class Sleep(Module):
    """A read stops `cpu_clock` until `wake` is high, and returns 0; or 1 if the time ran out.

    VexRiscv's `wfi` stops no clock, and no pin shows it. A read that is still open keeps the shared
    bus, so the CPU can miss no other transfer while it is stopped. `wake` is a level: one that is
    already high ends the sleep at once.

    The clock also stops while one of `cores` withholds its acknowledgement, which is due in
    the second cycle of an access.
    """

    def __init__(self, wake: Signal, cores: Sequence[wishbone.Interface]) -> None:
        self.bus = bus = _bus()
        self.asleep = Signal(name="asleep")
        self.cpu_clock = Signal(name="cpu_clock")

        slept = Signal(TIMEOUT_BITS + 1, name="slept")
        reading = _is_waiting(bus)
        at_core = Cat(*map(_is_waiting, cores)) != 0 if cores else 0
        was_at_core = Signal(name="was_at_core")
        self.comb += self.asleep.eq(reading | (at_core & was_at_core))
        self.comb += bus.dat_r.eq(slept[TIMEOUT_BITS])
        self.sync += [
            was_at_core.eq(at_core),
            bus.ack.eq(reading & (wake | slept[TIMEOUT_BITS])),
            If(reading | bus.ack, slept.eq(Mux(bus.ack, 0, slept + 1))),
        ]
        self.specials += Instance(
            "mc_clock_gate",
            name="u_cpu_gate",
            i_clk_i=ClockSignal(),
            # The CPU's reset is synchronous, and needs the clock.
            i_en_i=~self.asleep | ResetSignal(),
            i_test_en_i=0,
            o_clk_o=self.cpu_clock,
        )


class Vacant(Module):
    """Answers with zeros in place of an absent core, so that a driver's probe returns."""

    def __init__(self) -> None:
        self.bus = bus = _bus()
        # In its first cycle, LiteX's decoder still passes on the data of the slave before.
        self.sync += bus.ack.eq(_is_waiting(bus))
