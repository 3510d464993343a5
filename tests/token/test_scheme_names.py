"""The values of `--schemes`."""

import pytest

from motecrypt.flow.errors import InputError
from motecrypt.sw.catalog import operations
from motecrypt.sw.catalog.token import schemes


@pytest.mark.parametrize(
    ("values", "names", "cores"),
    [
        (["ECDSA"], "ecdsa:secp256r1", {"montmul"}),
        (["K-163", "ecdh:sect163k1,"], "ecdsa:sect163k1 ecdh:sect163k1", {"ecc163"}),
        (["bn254"], "blmq:bn254 sok:bn254 sk-kem:bn254", {"montmul"}),
        (["eta271_trinomial, ntru"], "sok:eta271_trinomial ntru:ntruhps2048509", {None, "ntru"}),
        (["mod-exp,fp-mul:P-256"], "mod-exp fp-mul:secp256r1", {"montmul"}),
    ],
)
def test_values(values, names, cores):
    chosen = schemes.parse(values)
    assert [choice.name for choice in chosen] == names.split()
    assert {choice.core for choice in chosen} == cores


@pytest.mark.parametrize(
    ("value", "words"),
    [
        (",", "is empty"),
        ("ecdas", "did you mean ecdsa"),
        ("ecdsa:P-265", "unknown"),
        ("blmq:P-256", "does not run on secp256r1"),
        ("pairing", "as in pairing:"),
        ("mod-exp:P-256", "takes no parameter set"),
        ("rsa2048", "OPERATION:rsa2048"),
        ("rsa-keygen:rsa2048", "does not run on a board"),
    ],
)
def test_mistakes(value, words):
    with pytest.raises(InputError, match=words):
        schemes.parse([value])


def test_the_value_that_a_message_names_holds_the_operation():
    for row in filter(schemes.runs_on_a_board, operations.every()):
        for param_set in row.param_sets() or [None]:
            (choice,) = schemes.parse([schemes.holding(row, param_set).name])
            assert (choice.param_set, row in choice.rows) == (param_set, True)
