/* Start-up for any Cortex-M, with a console by ARM's semihosting. */
#include "board.h"

#include <stddef.h>

enum { SYS_WRITEC = 0x03, SYS_READC = 0x07, SYS_EXIT = 0x18 };
enum { EXIT_RUNTIME_ERROR = 0x20023, EXIT_APPLICATION = 0x20026 };

extern uint8_t bss_start[], bss_end[], stack_top[];
int main(void);

static uintptr_t ask_debugger(uintptr_t operation, uintptr_t argument)
{
    register uintptr_t r0 __asm__("r0") = operation;
    register uintptr_t r1 __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
    return r0;
}

uint8_t board_get(void)
{
    return (uint8_t)ask_debugger(SYS_READC, 0);
}

void board_put(char character)
{
    ask_debugger(SYS_WRITEC, (uintptr_t)&character);
}

/* All that the library needs of a C library. */
void *memset(void *to, int value, size_t len)
{
    for (volatile uint8_t *next = to; len > 0; len--) {
        *next++ = (uint8_t)value;
    }
    return to;
}

void *memcpy(void *to, const void *from, size_t len)
{
    for (size_t i = 0; i < len; i++) {
        ((volatile uint8_t *)to)[i] = ((const uint8_t *)from)[i];
    }
    return to;
}

void reset(void)
{
    memset(bss_start, 0, (uintptr_t)bss_end - (uintptr_t)bss_start);
    ask_debugger(SYS_EXIT, main() == 0 ? EXIT_APPLICATION : EXIT_RUNTIME_ERROR);
    for (;;) {
    }
}

__attribute__((section(".vectors"), used)) static const struct {
    void *stack;
    void (*start)(void);
} vectors = {stack_top, reset};
