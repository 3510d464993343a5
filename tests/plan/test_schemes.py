"""Each scheme's calls exist, and its sizes are those of the library's own outputs."""

import pytest
from support import plans

from motecrypt.plan import protocols, schemes
from motecrypt.plan.scenario import Scenario
from motecrypt.sw.catalog import operations, params

EVERY = [(task, scheme) for task, own in schemes.BY_TASK.items() for scheme in own]


def choose(**changes):
    return schemes.choose(Scenario.model_validate({**plans.BASE, **changes}))


def protocol(task, label, length=20):
    (candidate,) = choose(task=task, schemes=label, security=1).chosen
    return candidate.protocol(length)


@pytest.mark.parametrize(("task", "scheme"), EVERY, ids=[f"{t}-{s.name}" for t, s in EVERY])
def test_every_set_that_a_scenario_may_name_can_be_measured(task, scheme):
    names = [each.name for each in scheme.sets()]
    for ladder in scheme.ladders:
        assert set(ladder) <= set(names)
        levels = [params.get(name).security_bits for name in ladder]
        assert levels == sorted(set(levels))
    for name in names:
        short, long = (protocol(task, f"{scheme.name} {name}", length) for length in (0, 5000))
        calls = short.calls(sending=True, receiving=True)
        assert calls == long.calls(sending=True, receiving=True)
        for call in calls:
            row = operations.get(call.operation)
            row.resolve(call.params)
            row.recipe(call.recipe)


@pytest.mark.parametrize(
    ("task", "label", "payloads", "setup"),
    [
        ("broadcast", "ecdsa P-256", (20 + 64,), None),
        ("broadcast", "ecdsa secp160r1", (20 + 42,), None),
        ("broadcast", "rsa RSA-2048", (20 + 256,), None),
        ("broadcast", "bls BLS12-381", (20 + 96,), None),
        ("broadcast", "blmq bn254", (20 + 32 + 33,), None),
        ("broadcast", "lms-h10-w4", (20 + 2512,), (60 + 2512,)),
        ("broadcast", "hors-chain hors-chain", (20 + 528,), (27 + 512 * 16 + 528,)),
        ("pairwise", "ecdh P-256", (28,), (8 + 65 + 64,) * 2),
        ("pairwise", "ntru", (28,), (8 + 699 + 64, 699) * 2),
        ("pairwise", "sok bn254", (28,), ()),
        ("identification", "schnorr P-256", (20 + 65, 32, 10), None),
        ("identification", "okamoto K-163", (20 + 43, 42, 10), None),
        ("identification", "ecdsa P-256", (20, 64, 16), None),
        ("encryption", "ecies P-256", (65 + 20 + 32,), None),
        ("encryption", "rsa RSA-2048", (256,), None),
        ("encryption", "ntru", (699 + 20 + 32,), None),
        ("encryption", "sk-kem bn254", (65 + 20 + 32,), None),
    ],
)
def test_what_is_sent(task, label, payloads, setup):
    found = protocol(task, label)
    assert found.message.payloads == payloads
    assert (found.setup and found.setup.payloads) == setup


def test_rsa_encrypts_a_key_once_the_message_leaves_its_block():
    sent = [protocol("encryption", "rsa RSA-2048", n).message.payloads for n in (190, 191)]
    assert sent == [(256,), (256 + 191 + 32,)]


@pytest.mark.parametrize(("length", "blocks"), [(0, 1), (55, 1), (56, 2), (119, 2), (120, 3)])
def test_a_signer_hashes_the_message(length, blocks):
    assert (
        protocol("broadcast", "ecdsa P-256", length).message.sender.calls[protocols.BLOCK] == blocks
    )


def test_the_smallest_set_that_is_strong_enough_is_chosen():
    found = choose(schemes=["ecdsa", "rsa", "blmq"], security=121)
    assert [each.label for each in found.chosen] == ["ecdsa P-256", "ecdsa K-283", "rsa RSA-3072"]
    assert [each.label for each in found.oversized] == ["ecdsa B-283"]
    assert {"blmq BLS12-381", "ecdsa B-233", "rsa RSA-2048"} <= {each.label for each in found.weak}


@pytest.mark.parametrize(
    ("security", "curves"),
    [
        (77, ["secp160r1", "K-163"]),
        (80, ["secp160r1", "K-233", "B-163"]),
        (100, ["P-256", "K-233"]),
        (112, ["P-256", "K-283", "B-233"]),
        (137, ["B-283"]),
    ],
)
def test_a_b_curve_neither_hides_a_koblitz_curve_nor_doubles_one(security, curves):
    found = choose(schemes="ecdsa", security=security)
    assert [each.label for each in found.chosen] == [f"ecdsa {curve}" for curve in curves]
    assert len(found.chosen) + len(found.weak) + len(found.oversized) == 8


def test_a_supersingular_curve_does_not_hide_a_prime_one():
    found = choose(task="pairwise", schemes="sok", security=50)
    assert [each.label for each in found.chosen] == ["sok eta271_pentanomial", "sok bn254"]
