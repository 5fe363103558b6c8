MEMORY {
    FLASH (rx) : ORIGIN = 0x00000000, LENGTH = 4M
    RAM (rw) : ORIGIN = 0x20000000, LENGTH = 4M
}
ENTRY(board_reset)
SECTIONS {
    .text : { KEEP(*(.vectors)) *(.text*) *(SORT_BY_ALIGNMENT(.rodata*)) } > FLASH
    .ARM.exidx : { *(.ARM.exidx*) } > FLASH
    .data : ALIGN(4) { board_data = .; *(.data*) board_data_end = .; } > RAM AT > FLASH
    board_data_image = LOADADDR(.data);
    .bss : { *(.bss*) *(COMMON) board_bss_end = .; } > RAM
    board_stack_top = ORIGIN(RAM) + LENGTH(RAM);
}
