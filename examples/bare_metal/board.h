#ifndef BOARD_H
#define BOARD_H

#include <stdint.h>

uint8_t board_get(void);
void board_put(char character);

#endif
