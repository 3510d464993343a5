/* `portable_gf2 FIELD` reads pairs of elements, and writes what the probe makes of each. */
#include <dlfcn.h>
#include <stdio.h>

#define OP_ALONE
#include "probes/gf2_ops.h"

#define MOST_BITS 288u
#define MOST_BYTES (MOST_BITS / 8u)

int main(int count, char **arguments)
{
    static uint8_t work[PROBE_GF2_WORK(MOST_BITS)];
    uint8_t in[2 * MOST_BYTES], out[4 * MOST_BYTES];
    const mc_gf2_field *field = dlsym(dlopen(NULL, RTLD_NOW), arguments[count - 1]);
    size_t len = MC_CEILING_(field->bits, 8u);
    mc_ctx ctx;
    mc_status status = mc_init(&ctx, work, sizeof work);
    while (status == MC_OK && fread(in, len, 2, stdin) == 2) {
#define OUTPUT(index) ((op_output){out + (index)*len, len, NULL})
        status = probe_gf2(&ctx, field, OUTPUT(0), OUTPUT(1), OUTPUT(2), OUTPUT(3),
                           (op_input){in, len}, (op_input){in + len, len});
        (void)fwrite(out, len, 4, stdout);
    }
    return status != MC_OK;
}
