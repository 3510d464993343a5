/*
 * Broadcast authentication over a lossy link. A base station signs a command in each epoch with
 * HORS on one-way chains. Nodes are made with its ECDSA key, which they use once: to check the
 * chains' root. After that a hash function is all that they need.
 */
#include <stdio.h>
#include <string.h>

#include "motecrypt.h"

#define SET (&mc_hors_chain)
#define CURVE (&mc_secp256r1)
#define EPOCHS 8u
#define NODES 3u
#define TEXT_BYTES 16u
/* Enough for this set: mc_ots_key_bytes and its like give the exact lengths. */
#define ROOM 9248u
#define SIG_ROOM 528u

/* The signed start ties the epochs to the clock, so that an old root cannot be played again. */
typedef struct {
    uint8_t start[4], root[ROOM];
} announcement;

typedef struct {
    char text[TEXT_BYTES];
    uint8_t sig[SIG_ROOM];
    size_t sig_len;
} packet;

typedef struct {
    uint8_t state[ROOM], flash[ROOM];
    uint32_t start;
} device;

static mc_ctx ctx;
static uint32_t clock_seconds = 1000; /* every device has a clock, and trusts it */
static const uint32_t epoch_seconds = 60;

static int read_random(void *file, uint8_t *out, size_t out_len)
{
    return fread(out, 1, out_len, file) == out_len ? 0 : -1;
}

/* A real device writes two flash pages in turn, each with a checksum. */
static int store(void *owner, const uint8_t *state, size_t state_len)
{
    memcpy(((device *)owner)->flash, state, state_len);
    return 0;
}

static uint32_t epoch_of(const device *self)
{
    return (clock_seconds - self->start) / epoch_seconds;
}

static int digest_of(uint8_t *digest, const announcement *news)
{
    size_t len = sizeof news->start + mc_ots_pub_bytes(SET);
    return mc_hash_digest(&mc_sha256, digest, 32, (const uint8_t *)news, len) == MC_OK;
}

static int announce(device *station, announcement *news, uint8_t *sig, const uint8_t *ecdsa_key)
{
    uint8_t digest[32];
    station->start = clock_seconds;
    for (unsigned i = 0; i < 4; i++) {
        news->start[i] = (uint8_t)(station->start >> (24 - 8 * i));
    }
    return mc_chain_keygen(&ctx, SET, station->state, mc_ots_key_bytes(SET), news->root,
                           mc_ots_pub_bytes(SET)) == MC_OK &&
           digest_of(digest, news) &&
           mc_ecdsa_sign(&ctx, CURVE, &mc_sha256, sig, 64, ecdsa_key, 32, digest, 32) == MC_OK;
}

static int join(device *node, const announcement *news, const uint8_t *sig,
                const uint8_t *ecdsa_pub)
{
    uint8_t digest[32];
    if (!digest_of(digest, news) ||
        mc_ecdsa_verify(&ctx, CURVE, ecdsa_pub, 65, digest, 32, sig, 64) != MC_OK) {
        return 0;
    }
    node->start = 0;
    for (unsigned i = 0; i < 4; i++) {
        node->start = node->start << 8 | news->start[i];
    }
    return mc_chain_start(&ctx, SET, node->state, mc_chain_state_bytes(SET), news->root,
                          mc_ots_pub_bytes(SET)) == MC_OK;
}

static int send(device *station, packet *out)
{
    memset(out->text, 0, TEXT_BYTES);
    (void)snprintf(out->text, TEXT_BYTES, "valve %u", (unsigned)epoch_of(station));
    return mc_chain_sign(&ctx, SET, out->sig, mc_ots_sig_bytes(SET), &out->sig_len, station->state,
                         mc_ots_key_bytes(SET), epoch_of(station), (const uint8_t *)out->text,
                         TEXT_BYTES, store, station) == MC_OK;
}

/* The epoch comes from the node's own clock, and never from the packet. */
static const char *receive(device *node, const packet *in)
{
    mc_status status =
        mc_chain_verify(&ctx, SET, node->state, mc_chain_state_bytes(SET), epoch_of(node),
                        (const uint8_t *)in->text, TEXT_BYTES, in->sig, in->sig_len, store, node);
    return status == MC_OK ? "accepted" : "refused";
}

/* Node 0 hears every packet, node 1 every second one, and node 2 every third. */
static int is_lost(unsigned node, unsigned epoch)
{
    return epoch % (node + 1u) != 0;
}

static int broadcast(device *station, device *nodes)
{
    packet sent, altered;
    for (unsigned epoch = 0; epoch < EPOCHS; epoch++, clock_seconds += epoch_seconds) {
        if (!send(station, &sent)) {
            return 0;
        }
        printf("%s:", sent.text);
        for (unsigned node = 0; node < NODES; node++) {
            printf(" %s", is_lost(node, epoch) ? "lost" : receive(&nodes[node], &sent));
        }
        printf("\n");
    }
    printf("held back until a later epoch: %s\n", receive(&nodes[2], &sent));
    if (!send(station, &sent)) {
        return 0;
    }
    altered = sent;
    altered.text[6] = '0';
    printf("altered: %s\n", receive(&nodes[0], &altered));
    printf("genuine: %s\n", receive(&nodes[0], &sent));
    printf("replayed: %s\n", receive(&nodes[0], &sent));
    return 1;
}

int main(void)
{
    static uint8_t work[MC_WORK_EC > MC_WORK_OTS ? MC_WORK_EC : MC_WORK_OTS];
    static device station, nodes[NODES];
    static announcement news;
    uint8_t ecdsa_key[32], ecdsa_pub[65], sig[64];

    FILE *source = fopen("/dev/urandom", "rb");
    if (source == NULL) {
        perror("/dev/urandom");
        return 1;
    }
    int is_working = mc_init(&ctx, work, sizeof work) == MC_OK &&
                     mc_set_rng(&ctx, read_random, source) == MC_OK &&
                     mc_ec_keygen(&ctx, CURVE, ecdsa_key, 32, ecdsa_pub, 65) == MC_OK &&
                     announce(&station, &news, sig, ecdsa_key);
    if (is_working) {
        news.root[100] ^= 1;
        printf("altered root: %s\n",
               join(&nodes[0], &news, sig, ecdsa_pub) ? "accepted" : "refused");
        news.root[100] ^= 1;
    }
    for (unsigned node = 0; node < NODES; node++) {
        is_working = is_working && join(&nodes[node], &news, sig, ecdsa_pub);
    }
    is_working = is_working && broadcast(&station, nodes);
    (void)fclose(source);
    if (!is_working) {
        printf("a call failed, with reason 0x%02x\n", (unsigned)mc_last_reason(&ctx));
    }
    return !is_working;
}
