"""cocotb benches of ntru. They run inside the simulator, on the build that $BUILD numbers."""

import json
import os
import random

import cocotb

from motecrypt.rtl import bus, cores
from motecrypt.rtl.ntru import model
from motecrypt.rtl.ntru.workload import check, convolution, load, write
from support.setting import FULL
from support.wishbone import Master

INDEX = int(os.environ["BUILD"])
BUILD = json.loads(os.environ["PARAMETERS"])
N, Q_BITS, LANES = BUILD["N"], BUILD["Q_BITS"], BUILD["LANES"]
REGISTERS = cores.get("ntru").registers
AT = {name: register.offset for name, register in REGISTERS.items()}
BUSY, DONE, ERROR = (field.mask for field in REGISTERS["STATUS"].fields.values())
WAIT = bus.AwaitInterrupt(200_000)
SHORT = min(N, 37)


async def start(dut):
    dut.build.value = INDEX
    master = Master(dut)
    await master.reset()
    await master.replay([write("IRQ", ENABLE=1)])
    return master


def operands(n, seed=0):
    rng = random.Random(f"{INDEX} {n} {seed}")
    a = [rng.getrandbits(Q_BITS) for _ in range(n)]
    return a, rng.choices((-1, 0, 1), k=n), rng.choices((-1, 0, 1), k=n)


def loading(a, b, addend):
    return [*load("A", a), *load("B", b), *load("ADDEND", addend)]


async def run(master, a, b, addend):
    """One command, whose time, result and flags must be the model's."""
    took = await master.replay(convolution(BUILD, a, b, addend))
    assert took == model.busy_cycles(len(a), LANES), f"n={len(a)} took {took}"
    assert await master.read(AT["STATUS"]) == DONE


@cocotb.test()
async def computes_at_every_length(dut):
    """With no CLEAR between, so each command meets what a longer one left behind."""
    master = await start(dut)
    lengths = {N, LANES - 1, LANES, LANES + 1, 2 * LANES, *range(1, 70 if FULL else 10)}
    for n in sorted((n for n in lengths if 0 < n <= N), reverse=True):
        a, b, addend = operands(n)
        await run(master, a, b, None if n % 3 == 0 else addend)


@cocotb.test()
async def extreme_operands_take_the_same_time(dut):
    master, top = await start(dut), 2**Q_BITS - 1
    for value, trit in ((0, 0), (top, 1), (top, -1), (0, -1), (top // 2 + 1, -1), (1, 1)):
        await run(master, [value] * SHORT, [trit] * SHORT, [-trit] * SHORT)


@cocotb.test()
async def only_the_stated_bits_of_an_operand_count(dut):
    master, rng = await start(dut), random.Random(INDEX)
    a = [rng.getrandbits(16) for _ in range(SHORT + 1)]
    b, addend = (list(rng.randbytes(SHORT + 3)) for _ in range(2))
    command = write("CONVOLVE", LAST=SHORT - 1, ADD=1)
    await master.replay([*loading(a, b, addend), command, WAIT])
    trits = ([(0, 1, 0, -1)[byte % 4] for byte in each] for each in (b, addend))
    await master.replay(check(model.convolve(a[:SHORT], *trits, Q_BITS)))


@cocotb.test()
async def identifies_itself(dut):
    master = await start(dut)
    for register in ("ID", "PARAMS"):
        values = {
            name: BUILD.get(name, it.value) for name, it in REGISTERS[register].fields.items()
        }
        assert await master.read(AT[register]) == write(register, **values).value
    assert await master.read(AT["STATUS"]) == 0


@cocotb.test()
async def a_refused_access_disturbs_nothing(dut):
    master, (a, b, addend), room = await start(dut), operands(SHORT), model.capacity(BUILD)
    command = write("CONVOLVE", LAST=SHORT - 1, ADD=1)

    async def was_refused(status):
        flags = await master.read(AT["STATUS"])
        await master.write(AT["STATUS"], ERROR)
        return (flags, await master.read(AT["STATUS"])) == (status | ERROR, status)

    async def refuse(offset, value, select=0b1111, status=0):
        await master.write(offset, value, select)
        assert await was_refused(status), f"{offset:#x} <- {value:#x}"

    await master.replay(loading(a, b, addend))
    for value in (N, 1 << 15, 1 << 17, 1 << 31):
        await refuse(AT["CONVOLVE"], value)
    for offset in (AT["ID"], AT["PARAMS"], AT["CLEAR"], AT["CONVOLVE"] + 4, AT["RESULT"]):
        await refuse(offset, 1)
    for name in ("A", "B", "CLEAR", "IRQ", "CONVOLVE"):
        await refuse(AT[name], 0, select=0b0011)
    if room < 1024:
        for name, size in (("A", 2), ("B", 1), ("ADDEND", 1)):
            await refuse(AT[name] + size * room, 0x01010101)
        assert await master.read(AT["RESULT"] + 2 * room) == 0
        assert await was_refused(0)
    assert [await master.read(AT[name]) for name in ("A", "B", "ADDEND")] == [0, 0, 0]

    for name in ("A", "B", "ADDEND", "CONVOLVE", "RESULT"):
        await master.replay([command])
        if name == "RESULT":
            assert await master.read(AT[name]) == 0
            assert await was_refused(BUSY)
        else:
            await refuse(AT[name], 1, status=BUSY)
        await master.replay([WAIT, *check(model.convolve(a, b, addend, Q_BITS))])


@cocotb.test()
async def clear_stops_a_command_and_zeroes_every_polynomial(dut):
    master, busy = await start(dut), model.busy_cycles(SHORT, LANES)
    one, command = [1] + [0] * (SHORT - 1), write("CONVOLVE", LAST=SHORT - 1, ADD=1)
    # Loading 1 as one factor shows what is left of the other.
    for delay, probe in ((0, "A"), (busy // 2, "B"), (busy - 3, "A"), (busy + 1, "B")):
        await master.replay([*loading(*operands(SHORT, delay)), command])
        await master.tick(delay)
        assert await master.replay([write("CLEAR"), WAIT]) == model.clear_cycles(BUILD)
        assert await master.read(AT["STATUS"]) == DONE
        await master.replay(check([0] * SHORT))
        await master.replay([*load(probe, one), command, WAIT, *check([0] * SHORT)])


@cocotb.test()
async def the_interrupt_is_a_maskable_level(dut):
    master = await start(dut)
    await run(master, *operands(2))
    assert (dut.irq.value, await master.read(AT["IRQ"])) == (1, 1)
    await master.write(AT["IRQ"], 0)
    assert (dut.irq.value, await master.read(AT["STATUS"])) == (0, DONE)
    await master.write(AT["IRQ"], 1)
    assert dut.irq.value == 1
    await master.replay([write("CONVOLVE", LAST=1)])
    assert dut.irq.value == 0
    await master.replay([WAIT, write("STATUS", DONE=1)])
    assert (dut.irq.value, await master.read(AT["STATUS"])) == (0, 0)
