INCLUDE regions.ld

ENTRY(start)
stack_top = ORIGIN(sram) + LENGTH(sram);

SECTIONS
{
    .text : { KEEP(*(.start)) *(.text*) *(.rodata* .srodata*) } > rom
    .data : { *(.data* .sdata* .bss* .sbss*) } > sram
}

ASSERT(SIZEOF(.data) == 0, "start.S sets up no static variables")
