"""The descriptors of NTRU's parameter sets."""

from motecrypt.sw.catalog import params
from motecrypt.sw.catalog.ntru import NtruSet


def _descriptor(entry: NtruSet) -> str:
    names = ("n", "ones", "key_bytes", "pub_bytes", "q_bits", "is_kem")
    members = ", ".join(f".{name} = {getattr(entry, name):d}" for name in names)
    return f"const mc_ntru {entry.c_symbol} MC_ROM = {{{members}}};"


def files() -> dict[str, str]:
    lines = ["/* Generated from sw/params. */", '#include "ntru/ring.h"', ""]
    lines += map(_descriptor, params.of_kind(NtruSet))
    return {"mc_ntru_sets.c": "\n".join([*lines, ""])}
