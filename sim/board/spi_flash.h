// A serial NOR flash that starts in deep power-down, as an iCE40 leaves it. It knows two commands.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

class SpiFlash
{
  public:
    // `contents` start at `offset`, and the rest is erased. Waking takes `wake_cycles`.
    SpiFlash(std::vector<uint8_t> contents, uint32_t offset, uint64_t wake_cycles)
        : contents_(std::move(contents)), offset_(offset), wake_cycles_(wake_cycles)
    {
    }

    // Takes the pins in each cycle, and gives the data output.
    bool step(uint64_t cycle, bool select_n, bool clock, bool in)
    {
        if (select_n) {
            if (bits_ == 8 && command_ == WAKE) {
                awake_from_ = cycle + wake_cycles_;
            }
            bits_ = command_ = 0;
            out_ = true;
        } else if (clock && !clock_) {
            if (bits_++ < 32) {
                command_ = command_ << 1 | static_cast<uint32_t>(in);
            }
            if (bits_ == 1) {
                listening_ = cycle >= awake_from_;
            }
        } else if (!clock && clock_ && listening_ && bits_ >= 32 && command_ >> 24 == READ) {
            const uint32_t bit = bits_ - 32;
            out_ = (at((command_ & 0xffffff) + bit / 8) << bit % 8 & 0x80) != 0;
        }
        clock_ = clock;
        return out_;
    }

  private:
    static constexpr uint32_t READ = 0x03, WAKE = 0xab;

    uint8_t at(uint32_t address) const
    {
        return address - offset_ < contents_.size() ? contents_[address - offset_] : 0xff;
    }

    std::vector<uint8_t> contents_;
    uint32_t offset_;
    uint64_t wake_cycles_;
    uint64_t awake_from_ = UINT64_MAX;
    uint32_t bits_ = 0, command_ = 0;
    bool clock_ = false, listening_ = false, out_ = true;
};
