import random


def stimulus(bus, parameters):
    for _ in range(8):
        a, b = random.getrandbits(16), random.getrandbits(16)
        bus.write(0, a << 16 | b)
        bus.wait(16 // parameters["D"] + 1)
        bus.expect(0, a * b)
    return 8 * 16
