MEMORY
{
    flash (rx) : ORIGIN = 0x00000000, LENGTH = 64K
    ram (rw) : ORIGIN = 0x20000000, LENGTH = 8K
}

ENTRY(reset)
stack_top = ORIGIN(ram) + LENGTH(ram);

SECTIONS
{
    .text : { KEEP(*(.vectors)) *(.text*) *(.rodata*) } > flash
    .data : { *(.data*) } > ram
    .bss : { bss_start = .; *(.bss*) bss_end = .; } > ram
}

ASSERT(SIZEOF(.data) == 0, "board.c does not copy initialised variables to RAM")
