"""Every target, by name."""

import functools
from collections.abc import Sequence

from motecrypt.flow.errors import unknown_name
from motecrypt.sim.arm.target import CORTEX_M0PLUS, CORTEX_M3, CORTEX_M4, XSCALE
from motecrypt.sim.avr.target import AVR
from motecrypt.sim.host.target import HOST
from motecrypt.sim.msp430.target import MSP430
from motecrypt.sim.serial import target as serial
from motecrypt.sim.soc.target import SOC, SOC_SW
from motecrypt.sim.target import Target


@functools.cache
def every() -> Sequence[Target]:
    return (HOST, SOC, SOC_SW, MSP430, AVR, CORTEX_M0PLUS, CORTEX_M3, CORTEX_M4, XSCALE)


def get(name: str) -> Target:
    if port := serial.port_in(name):
        return serial.on(port)
    for target in every():
        if target.name == name.lower():
            return target
    raise unknown_name("target", name, [*(target.name for target in every()), "serial:PORT"])
