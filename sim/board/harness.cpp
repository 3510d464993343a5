// Runs a board from power-on. It sees only pins: the flash's, the UART's and the LED.
//
//     model FIRMWARE.bin OFFSET CLOCK_HZ BAUD [MAX_CYCLES]
//
// The UART is on standard input and output. The run ends once the input has and the board is idle.
#include <poll.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <fstream>
#include <iterator>
#include <string>

#include "Vtop.h"
#include "serial_line.h"
#include "spi_flash.h"

namespace
{

constexpr unsigned SLICE_CYCLES = 4096;   // between looks at the host
constexpr unsigned SETTLE_CYCLES = 65536; // several looks of the slowest CPU at its UART
constexpr double WAKE_SECONDS = 30e-6;
// An idle board's clock stops after this long, which is beyond the firmware's own time-outs.
constexpr double DOZE_SECONDS = 0.3;

std::vector<uint8_t> read_file(const char *name)
{
    std::ifstream file(name, std::ios::binary);
    if (!file) {
        throw std::runtime_error(std::string("cannot read ") + name);
    }
    return {std::istreambuf_iterator<char>(file), {}};
}

// False at the end of the input.
bool take_input(SerialLine &line, bool wait)
{
    pollfd input{STDIN_FILENO, POLLIN, 0};
    if (!line.to_board.empty() || poll(&input, 1, wait ? -1 : 0) <= 0) {
        return true;
    }
    std::array<uint8_t, 256> bytes{};
    const ssize_t count = read(STDIN_FILENO, bytes.data(), bytes.size());
    if (count > 0) {
        line.to_board.assign(bytes.begin(), bytes.begin() + count);
    }
    return count > 0;
}

void give_output(SerialLine &line)
{
    std::vector<uint8_t> &bytes = line.from_board;
    if (!bytes.empty()) {
        if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size() ||
            std::fflush(stdout) != 0) {
            throw std::runtime_error("cannot write the board's output");
        }
        bytes.clear();
    }
}

void run(SpiFlash &flash, SerialLine &line, uint64_t doze_cycles, uint64_t max_cycles)
{
    Vtop board;
    board.rx = 1;
    board.eval();
    bool open = true, started = false;
    for (uint64_t cycle = 0, last_active = 0; cycle < max_cycles;) {
        for (const uint64_t end = cycle + SLICE_CYCLES; cycle < end; cycle++) {
            board.clk = 1;
            board.eval();
            const bool ignored = board.flash_select_n != 0 || board.flash_hold_n == 0;
            board.flash_out = flash.step(cycle, ignored, board.flash_clock, board.flash_in);
            line.listen(cycle, board.tx);
            board.rx = line.drive(cycle);
            board.clk = 0;
            board.eval();
            if (board.idle == 0 || !line.quiet()) {
                last_active = cycle;
            }
        }
        give_output(line);
        if (!open && cycle - last_active > SETTLE_CYCLES) {
            return;
        }
        // Until the firmware listens, bytes would be lost.
        started = started || board.idle != 0;
        if (started && open) {
            open = take_input(line, cycle - last_active > doze_cycles);
        }
    }
    throw std::runtime_error("the board is still busy after " + std::to_string(max_cycles) +
                             " cycles");
}

} // namespace

int main(int argc, char **argv)
{
    try {
        if (argc != 5 && argc != 6) {
            throw std::runtime_error("usage: model FIRMWARE.bin OFFSET CLOCK_HZ BAUD [MAX_CYCLES]");
        }
        const double clock_hz = std::stod(argv[3]);
        SpiFlash flash(read_file(argv[1]), static_cast<uint32_t>(std::stoul(argv[2])),
                       static_cast<uint64_t>(WAKE_SECONDS * clock_hz));
        SerialLine line(clock_hz / std::stod(argv[4]));
        run(flash, line, static_cast<uint64_t>(DOZE_SECONDS * clock_hz),
            argc == 6 ? std::stoull(argv[5]) : UINT64_MAX);
    } catch (const std::exception &error) {
        (void)std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
    return 0;
}
