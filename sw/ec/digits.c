#include "ec/digits.h"

uint8_t *mc_new_digits(const mc_group *group, const uint8_t *k, unsigned count)
{
    size_t len = count / 8u + 1, unread = group->curve.order.bytes;
    uint8_t *digits = mc_alloc(group->ctx, len);
    unsigned even = (k[unread - 1] & 1u) - 1u;
    int borrow = 0;
    MC_OPAQUE(even);
    for (size_t i = 0; i < len; i++, borrow >>= 8) {
        if (unread > 0) {
            unread--;
            borrow += k[unread] - (int)(mc_rom_byte(&group->curve.order.value[unread]) & even);
        }
        digits[i] = (uint8_t)borrow;
    }
    digits[count / 8u] ^= (uint8_t)(1u << count % 8u);
    return digits;
}

MC_HOT mc_entry_choice mc_choose_entry(const uint8_t *digits, unsigned first, unsigned spacing,
                                       unsigned count)
{
    unsigned position = first + 1 + (count - 1) * spacing;
    unsigned negative = ~((unsigned)digits[position / 8] >> position % 8) & 1u, index = 0;
    while (--count > 0) {
        position -= spacing;
        index = index << 1 | (((unsigned)digits[position / 8] >> position % 8 & 1u) ^ negative);
    }
    return (mc_entry_choice){(uint8_t)index, (uint8_t)negative};
}
