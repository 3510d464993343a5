"""The parameter sets on which table-wide tests run an operation."""

from motecrypt.sw.catalog import params
from motecrypt.sw.catalog.stateful import StatefulSet
from support.pairings import is_sampled

# Small ones, since a whole hash-based key takes seconds or hours.
STATEFUL = (
    params.get("lms-h5-w1"),
    params.get("ldm80-merkle").tuned({"HEIGHT": 4}),
    params.get("ldm80-chain").tuned({"LENGTH": 16}),
)


def sampled_sets(row):
    sets = row.param_sets() or [None]
    if isinstance(sets[0], StatefulSet):
        return [entry for entry in STATEFUL if entry.family in row.families]
    return [entry for entry in sets if is_sampled(entry)]
