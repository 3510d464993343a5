"""A LiteX SoC of PicoRV32 and montmul. Builds its firmware, and writes its Verilog to `build`."""

import os
import subprocess
from pathlib import Path

from litex.build.generic_platform import GenericPlatform, Pins, Subsignal
from litex.soc.cores.gpio import GPIOOut
from litex.soc.integration import export
from litex.soc.integration.common import get_mem_data
from litex.soc.integration.soc_core import SoCCore
from migen import ClockDomain

from motecrypt.soc.wrapper import Montmul

# The UART is a stream of bytes each way. On a board, use its platform and uart_name="serial".
STREAMS = [
    Subsignal(f"{end}_{name}", Pins(bits))
    for end in ("source", "sink")
    for name, bits in (("valid", 1), ("ready", 1), ("data", 8))
]
PINS = [("clk", 0, Pins(1)), ("reset", 0, Pins(1)), ("ended", 0, Pins(2)), ("serial", 0, *STREAMS)]


class Signer(SoCCore):
    def __init__(self, platform):
        super().__init__(
            platform,
            clk_freq=12_000_000,
            cpu_type="picorv32",
            integrated_rom_size=64 * 1024,
            integrated_sram_size=8 * 1024,
            uart_name="sim",
            with_timer=False,
        )
        self.cd_sys = ClockDomain("sys")
        self.comb += self.cd_sys.clk.eq(platform.request("clk"))
        self.comb += self.cd_sys.rst.eq(platform.request("reset"))
        self.ended = GPIOOut(platform.request("ended"))

        Montmul(W=32).add_to(self)


def build_firmware(soc):
    Path("mem.h").write_text(export.get_mem_header(soc.mem_regions))
    Path("csr.h").write_text(
        export.get_csr_header(soc.csr_regions, soc.constants, with_access_functions=False)
    )
    Path("regions.ld").write_text(export.get_linker_regions(soc.mem_regions))
    toolchain = Path("mc/toolchain.cmake").resolve()
    subprocess.run(["cmake", "-S", "../firmware", "-B", ".", "--toolchain", toolchain], check=True)
    subprocess.run(["cmake", "--build", "."], check=True)
    return get_mem_data("signer.bin", endianness="little")


def main():
    os.chdir(Path(__file__).with_name("build"))
    platform = GenericPlatform("", PINS, name="top")
    soc = Signer(platform)
    fragment = soc.get_fragment()
    soc.init_rom("rom", build_firmware(soc), auto_size=False)
    platform.finalize(fragment)
    platform.get_verilog(fragment, regular_comb=False).write("top.v")
    Path("sources.txt").write_text("".join(f'"{path}"\n' for path, *_ in platform.sources))


if __name__ == "__main__":
    main()
