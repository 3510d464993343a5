// The host's end of a UART line, 8N1. It keeps the nominal rate, whatever the board's divider is.
#pragma once

#include <cstdint>
#include <deque>
#include <stdexcept>
#include <vector>

class SerialLine
{
  public:
    std::deque<uint8_t> to_board;
    std::vector<uint8_t> from_board;

    explicit SerialLine(double bit_cycles) : bit_cycles_(bit_cycles) {}

    bool quiet() const
    {
        return to_board.empty() && !sending_ && !receiving_;
    }

    // The level of the board's receiving pin.
    bool drive(uint64_t cycle)
    {
        if (!sending_) {
            if (to_board.empty()) {
                return true;
            }
            frame_ = 0x600U | to_board.front() << 1;
            to_board.pop_front();
            sent_from_ = cycle;
            sending_ = true;
        }
        const auto bit =
            static_cast<unsigned>(static_cast<double>(cycle - sent_from_) / bit_cycles_);
        sending_ = bit < 10;
        return (frame_ >> bit & 1) != 0;
    }

    // Takes the level of the board's transmitting pin, and samples the middle of each bit.
    void listen(uint64_t cycle, bool level)
    {
        if (!receiving_) {
            receiving_ = !level;
            heard_from_ = cycle;
            bits_heard_ = heard_ = 0;
        } else if (static_cast<double>(cycle - heard_from_) >= (bits_heard_ + 0.5) * bit_cycles_) {
            heard_ |= static_cast<unsigned>(level) << bits_heard_;
            if (++bits_heard_ == 10) {
                if ((heard_ & 0x201) != 0x200) {
                    throw std::runtime_error("the board sent a byte without its start or stop bit");
                }
                from_board.push_back(static_cast<uint8_t>(heard_ >> 1));
                receiving_ = false;
            }
        }
    }

  private:
    double bit_cycles_;
    bool sending_ = false, receiving_ = false;
    uint64_t sent_from_ = 0, heard_from_ = 0;
    unsigned frame_ = 0, heard_ = 0, bits_heard_ = 0;
};
