/* The size of a Merkle tree's traversal state. Names that end in an underscore are private. */
#ifndef MC_TREE_SIZE_H
#define MC_TREE_SIZE_H

#include "mc_work.h"

/* Stored keys depend on all of this. */
#define MC_SUBTREE_HEIGHT_ 3u
#define MC_SUBTREE_NODES_(height) ((2ul << (height)) - 2u)
#define MC_LOWER_LAYERS_(height) (((height)-1ul) / MC_SUBTREE_HEIGHT_)

/* The root; two subtrees in each layer but the top, which has one; and each layer's stack. */
#define MC_TREE_NODES_(height, lower)                                                              \
    (1u + 2u * MC_SUBTREE_NODES_(MC_SUBTREE_HEIGHT_) * (lower) +                                   \
     MC_SUBTREE_NODES_((height) - (lower)*MC_SUBTREE_HEIGHT_) +                                    \
     MC_SUBTREE_HEIGHT_ * (lower) * ((lower) + 1u) / 2u)
/* Each layer has a counter too. */
#define MC_TREE_BYTES_(height, node_bytes)                                                         \
    (4u * (MC_LOWER_LAYERS_(height) + 1u) +                                                        \
     MC_TREE_NODES_(height, MC_LOWER_LAYERS_(height)) * (node_bytes))

#endif
