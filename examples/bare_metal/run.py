"""Runs the firmware on Unicorn, with standard input and output as its semihosting console."""

import struct
import sys

import unicorn
from elftools.elf.elffile import ELFFile
from unicorn import arm_const as arm

FLASH, RAM = (0x0000_0000, 64 * 1024), (0x2000_0000, 8 * 1024)
SYS_WRITEC, SYS_READC, SYS_EXIT = 0x03, 0x07, 0x18
EXIT_APPLICATION = 0x20026
BREAKPOINT = 7


def serve(cpu, exception, _):
    operation, argument = cpu.reg_read(arm.UC_ARM_REG_R0), cpu.reg_read(arm.UC_ARM_REG_R1)
    if exception != BREAKPOINT:
        sys.exit(f"the firmware took exception {exception}")
    if operation == SYS_EXIT:
        sys.exit(None if argument == EXIT_APPLICATION else "the firmware failed")
    if operation == SYS_WRITEC:
        sys.stdout.write(cpu.mem_read(argument, 1).decode())
    elif operation == SYS_READC:
        byte = sys.stdin.buffer.read(1) or sys.exit("the firmware wants more input")
        cpu.reg_write(arm.UC_ARM_REG_R0, byte[0])
    cpu.reg_write(arm.UC_ARM_REG_PC, cpu.reg_read(arm.UC_ARM_REG_PC) + 2 | 1)


def main(image):
    cpu = unicorn.Uc(unicorn.UC_ARCH_ARM, unicorn.UC_MODE_THUMB | unicorn.UC_MODE_MCLASS)
    cpu.ctl_set_cpu_model(arm.UC_CPU_ARM_CORTEX_M0)
    cpu.mem_map(*FLASH, unicorn.UC_PROT_READ | unicorn.UC_PROT_EXEC)
    cpu.mem_map(*RAM)
    with open(image, "rb") as file:
        for segment in ELFFile(file).iter_segments("PT_LOAD"):
            cpu.mem_write(segment["p_paddr"], segment.data())
    stack, start = struct.unpack("<II", cpu.mem_read(0, 8))
    cpu.reg_write(arm.UC_ARM_REG_SP, stack)
    cpu.hook_add(unicorn.UC_HOOK_INTR, serve)
    cpu.emu_start(start, until=0)


if __name__ == "__main__":
    main(sys.argv[1])
