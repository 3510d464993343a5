// Runs the SoC with standard input and output on its UART, until the firmware ends.
#include <cstdio>

#include "Vtop.h"

int main()
{
    constexpr int END_OF_INPUT = 4, ENDED_WELL = 1, DRAIN_CYCLES = 100;
    Vtop top;
    long cycles = 0;
    int next = std::getchar();

    top.serial_source_ready = 1;
    for (int left = DRAIN_CYCLES; left > 0; left -= top.ended != 0) {
        top.reset = cycles++ < 8;
        top.serial_sink_valid = !top.reset && cycles > 16;
        top.serial_sink_data = next == EOF ? END_OF_INPUT : next;
        top.clk = 0;
        top.eval();
        if (top.serial_source_valid) {
            std::putchar(top.serial_source_data);
        }
        if (top.serial_sink_valid && top.serial_sink_ready) {
            next = std::getchar();
        }
        top.clk = 1;
        top.eval();
    }
    std::fprintf(stderr, "%s after %ld cycles\n", top.ended == ENDED_WELL ? "ended" : "failed",
                 cycles);
    return top.ended != ENDED_WELL;
}
