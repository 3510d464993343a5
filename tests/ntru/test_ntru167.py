"""The paper's NTRUEncrypt. `FULL=1 pytest -s -k failure_rate` measures how often it fails."""

from collections import Counter
from math import comb
from random import Random

import pytest
from support import ntru
from support.ntru import PAPER
from support.setting import FULL

from motecrypt.sim import runner, targets
from motecrypt.sim.target import Options

N, Q, ONES, COINS = PAPER.n, 128, PAPER.ones, PAPER.encryption_coins


def run(target, operation, cases, seed=1):
    return runner.run(target, operation, PAPER, cases, Options(seed=seed))


@pytest.mark.parametrize("target", [target.name for target in targets.every()])
def test_it_is_the_papers_algorithm_in_equal_time(target):
    random = Random(1)
    coins = [random.randbytes(3 * COINS) for _ in range(2)]
    messages = [random.randbytes(20), b"\xff" * 20]
    slow = target == "soc-sw" and not FULL
    pairs = run(
        "host" if slow else target, "ntru-keygen", [{"coins": c[: 2 * COINS]} for c in coins]
    )
    given = [
        {"pub": pair.outputs["pub"], "message": message, "coins": c[2 * COINS :]}
        for pair, message, c in zip(pairs, messages, coins, strict=True)
    ]
    sealed = run(target, "ntru-encrypt", given)
    for pair, message, c, result in zip(pairs, messages, coins, sealed, strict=True):
        big_f, g, phi = (ntru.fixed_weight(c[i * COINS :], N, ONES) for i in range(3))
        assert pair.outputs["key"] == ntru.pack_trits(big_f) + ntru.pack_trits(g)
        h, f = (
            ntru.unpack(pair.outputs["pub"], PAPER),
            [3 * x + (i == 0) for i, x in enumerate(big_f)],
        )
        assert ntru.convolve(f, h, Q) == [x % Q for x in g]
        m = ntru.fields(int.from_bytes(message, "little"), 1, N)
        expected = [3 * x + bit for x, bit in zip(ntru.convolve(phi, h, Q), m, strict=True)]
        assert result.outputs["ciphertext"] == ntru.pack(expected, PAPER)
    given = [{"key": p.outputs["key"], **s.outputs} for p, s in zip(pairs, sealed, strict=True)]
    opened = run(target, "ntru-decrypt", given)
    assert [result.outputs["message"] for result in opened] == messages
    for results in (pairs, sealed, opened):
        assert len({(r.cycles, r.instructions) for r in results}) == 1


def test_what_is_no_message_is_rejected_and_a_bad_key_is_invalid():
    [pair] = run("host", "ntru-keygen", [{}])
    key, zeros = pair.outputs["key"], [0] * (N - 1)
    assert run("host", "ntru-pubkey", [{"key": key}])[0].outputs == {"pub": pair.outputs["pub"]}
    ciphertexts = [ntru.pack(m, PAPER) for m in ([1, *zeros], [-1, *zeros], [*zeros, 1])]
    given = [{"key": key, "ciphertext": c} for c in (*ciphertexts, bytes(146) + b"\2")]
    given += [{"key": bad, "ciphertext": bytes(147)} for bad in (bytes(68), b"\xff" * 68, key[1:])]
    statuses = [result.status for result in run("host", "ntru-decrypt", given)]
    assert statuses == ["ok", *["rejected"] * 3, *["invalid"] * 3]


def signed_sums(ones, minus_ones):
    """The chances of a coefficient of a product: one factor is of fixed weight, the other given."""
    zeros, chances = N - ones - minus_ones, Counter()

    def draws(pools):
        for plus in range(min(ONES, pools[0]) + 1):
            for minus in range(min(ONES - plus, pools[1]) + 1):
                taken = (plus, minus, ONES - plus - minus)
                if ways := comb(pools[0], plus) * comb(pools[1], minus) * comb(pools[2], taken[2]):
                    left = [pool - count for pool, count in zip(pools, taken, strict=True)]
                    yield plus - minus, ways / comb(sum(pools), ONES), left

    for added, first, left in draws([ones, minus_ones, zeros]):
        for subtracted, second, _ in draws(left):
            chances[added - subtracted] += first * second
    return chances


def failure_bound(bits_set):
    """fc = 3(phi g + Fm) + m stays in [-64, 64) while the bracket is within 20 of 0."""
    blinding, message = signed_sums(ONES, ONES), signed_sums(bits_set, 0)
    return N * sum(
        p * q for x, p in blinding.items() for y, q in message.items() if abs(x + y) > 20
    )


def test_the_failure_rate():
    rounds, each, failures = 100 if FULL else 1, 1000, 0
    for seed in range(rounds):
        random = Random(seed)
        pairs = [result.outputs for result in run("host", "ntru-keygen", [{}] * 10, seed)]
        cases = [(pairs[i % 10], random.randbytes(20)) for i in range(each)]
        given = [
            {"pub": p["pub"], "message": m, "coins": random.randbytes(COINS)} for p, m in cases
        ]
        sealed = run("host", "ntru-encrypt", given)
        given = [{"key": p["key"], **s.outputs} for (p, _), s in zip(cases, sealed, strict=True)]
        opened = run("host", "ntru-decrypt", given)
        failures += sum(
            r.outputs != {"message": m} for (_, m), r in zip(cases, opened, strict=True)
        )
    bound = failure_bound(N // 2)  # the weight whose sums spread most
    print(f"\n{failures} failures in {rounds * each:,} messages; at most {bound:.1e} in theory")
    assert failures == 0
    assert 0 < bound < 1e-7
