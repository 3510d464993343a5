"""The boards, and what goes on them. Nothing here needs LiteX."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from motecrypt.flow import fpga
from motecrypt.flow.errors import unknown_name
from motecrypt.soc import layout

TOP = "mc_board"
BAUD = 115_200
SYSTEM_ORIGIN = layout.SLEEP_ORIGIN
# Words from SYSTEM_ORIGIN on. A read of `uart` gives a byte, or a negative number if there is none;
# a write holds the bus until the line is free.
REGISTERS = ("uart", "cycles", "interrupt")
FIRMWARE_OFFSET = 0x10_0000  # in the flash, beyond either board's bitstream


@dataclass(frozen=True)
class Cpu:
    name: str
    litex_type: str
    litex_variant: str
    isa: str
    lut_memories: Sequence[str] = ()  # its small arrays, which would each waste a RAM block


VEXRISCV = Cpu("VexRiscv imac", "vexriscv", "imac", "rv32imc", ("*_regFile", "*_tags"))
VEXRISCV_MINIMAL = Cpu("VexRiscv minimal", "vexriscv", "minimal", "rv32i")
SERV = Cpu("SERV", "serv", "standard", "rv32i")


@dataclass(frozen=True)
class Board:
    name: str
    summary: str
    device: fpga.Device
    clock_hz: int
    ram_bytes: int  # for code, data and stack together
    small_code: bool  # trades the firmware's speed for room
    slots: int
    receive_bytes: int  # the UART's queue
    cpu: Cpu
    default_cores: Sequence[str]
    registered_bus: bool  # a stage before each core: two cycles an access, for a faster clock
    core_parameters: layout.Fitted  # where they differ from the core's own defaults
    small_cpu_beside: Mapping[str, Cpu]  # for a core that leaves no room for `cpu`
    loader_name: str  # openFPGALoader's
    suffix: str  # of a bitstream


ICEBREAKER = Board(
    name="icebreaker",
    summary="iCEBreaker",
    device=fpga.UP5K,
    clock_hz=12_000_000,
    ram_bytes=128 * 1024,
    small_code=False,
    slots=8,
    receive_bytes=2048,  # SERV is slower than the line
    cpu=VEXRISCV_MINIMAL,
    default_cores=("montmul",),
    registered_bus=False,
    core_parameters={"ecc163": {"D": 1}, "montmul": {"W": 16}, "ntru": {"LANES": 16}},
    small_cpu_beside={"ecc163": SERV},
    loader_name="ice40_generic",
    suffix=".bin",
)
ULX3S = Board(
    name="ulx3s",
    summary="ULX3S with the LFE5U-25F",
    device=fpga.ECP5_25F,
    clock_hz=48_076_923,  # 25 MHz times 25/13
    ram_bytes=88 * 1024,
    small_code=True,
    slots=4,
    receive_bytes=128,
    cpu=VEXRISCV,
    default_cores=tuple(layout.CORE_ORIGINS),
    registered_bus=True,
    core_parameters={"montmul": {"W": 16}},
    small_cpu_beside={},
    loader_name="ulx3s",
    suffix=".bit",
)


def every() -> Sequence[Board]:
    return (ICEBREAKER, ULX3S)


def get(name: str) -> Board:
    for board in every():
        if board.name == name.lower():
            return board
    raise unknown_name("board", name, [board.name for board in every()])


@dataclass(frozen=True)
class Design:
    """A board's gateware. The firmware is no part of it."""

    board: Board
    fitted: layout.Fitted

    @property
    def cpu(self) -> Cpu:
        smaller = self.board.small_cpu_beside
        return next((smaller[core] for core in self.fitted if core in smaller), self.board.cpu)

    @property
    def name(self) -> str:
        return "-".join([self.board.name, *self.fitted])


def fit(board: Board, core_names: Sequence[str], chosen: Mapping[str, int]) -> Design:
    """The board with these cores. `chosen` overrides the board's parameters for them."""
    names = [name for name in layout.CORE_ORIGINS if name in core_names]
    values = {key: n for name in names for key, n in board.core_parameters.get(name, {}).items()}
    return Design(board, layout.fit(names, values | {key.upper(): n for key, n in chosen.items()}))
