/* The reference SoC as a board. Between frames, the byte ff asks it for its static data and stack.
 */
#define port_read soc_read
#define port_mark_start soc_mark_start
#define port_mark_stop soc_mark_stop
#include "firmware/ports/soc/port.c" /* NOLINT(bugprone-suspicious-include) */

#include "token/board.h"

#define STACK_BYTES 8192

/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
extern uint8_t __data_start[], __stack_limit[], __stack_top[];

static void send(uintptr_t from, uintptr_t to)
{
    for (; from < to; from++) {
        port_write(*(volatile uint8_t *)from); /* NOLINT(performance-no-int-to-ptr) */
    }
}

int board_receive(void)
{
    static uint8_t previous;
    uint8_t byte = soc_read();
    if (byte == 0xff && previous == 0) {
        send((uintptr_t)__data_start, (uintptr_t)__stack_limit);
        send((uintptr_t)__stack_top - STACK_BYTES, (uintptr_t)__stack_top);
        return 0;
    }
    return previous = byte;
}

uint64_t board_cycles(void)
{
    uint32_t cycles;
    __asm__ volatile("csrr %0, mcycle" : "=r"(cycles));
    return cycles;
}
