/* Start-up, and all that the library needs of a C library. The firmware has no variable to set up. */
    .section .start, "ax"
    .global start
start:
    la sp, stack_top
    call main
1:  j 1b

    .text
    .global memset, memcpy
memset:
    add a2, a0, a2
1:  beq a2, a0, 2f
    addi a2, a2, -1
    sb a1, 0(a2)
    j 1b
2:  ret

memcpy:
    add a1, a1, a2
    add a2, a0, a2
1:  beq a2, a0, 2f
    addi a1, a1, -1
    addi a2, a2, -1
    lbu t0, 0(a1)
    sb t0, 0(a2)
    j 1b
2:  ret
