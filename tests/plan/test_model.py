"""The energy model, on round costs that can be added up by hand, and on Batina's."""

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from support import plans

from motecrypt.plan import hardware, link, model, traffic
from motecrypt.plan.model import Cost, Platform
from motecrypt.plan.protocol import Call, Exchange, Keys, Protocol, Side
from motecrypt.plan.scenario import Scenario

SIGN, VERIFY, KEYGEN = (Call(name, None) for name in ("sign", "verify", "keygen"))
COSTS = {SIGN: Cost(3e-3, 0.3, 500), VERIFY: Cost(7e-3, 0.7, 900), KEYGEN: Cost(1, 100, 100)}
# A byte takes 1 ms, 10 µJ to send and 5 µJ to receive.
RADIO = link.Radio(send_w=10e-3, receive_w=5e-3, bit_rate=8000)
MESSAGE = Exchange(Side({SIGN: 1}, (100,)), Side({VERIFY: 1}))
SIGNATURE = Protocol(MESSAGE, Keys(flash=32), Keys(flash_per_peer=65))


def scenario(**changes):
    return Scenario.model_validate({**plans.BASE, "rate": "every 100 s", **changes})


def estimate(protocol, costs=COSTS, radio=RADIO, **changes):
    chosen = scenario(**changes)
    code = {image: 1000 * len(image) for image in model.images_of(protocol, chosen)}
    return model.estimate(protocol, chosen, Platform(radio, 1000, 10e-6, costs, code))


def parts_mj(found):
    return [1e3 * j for j in (found.computing_j, found.sending_j, found.receiving_j, found.setup_j)]


def test_one_signer_and_ten_verifiers():
    found = estimate(SIGNATURE)
    assert parts_mj(found) == pytest.approx([3 + 10 * 7, 1, 10 * 0.5, 0])
    assert found.first_empty == "receiver"
    assert found.life_s == pytest.approx(1000 / (75e-6 + 10e-6 * 0.993))
    assert found.delay_s == pytest.approx(0.3 + 0.1 + 0.7)
    assert (found.flash_bytes, found.ram_bytes) == (1000 + 65, 900 + 100)


def test_every_node_signs_for_all_others():
    found = estimate(SIGNATURE, senders=11)
    assert parts_mj(found) == pytest.approx([73, 1, 5, 0])
    assert found.power_w == pytest.approx(79e-5 + 10e-6 * 0.927)
    assert found.busy == pytest.approx((0.4 + 10 * 0.8) / 100)
    assert found.flash_bytes == 2000 + 32 + 10 * 65


def test_a_gateway_costs_nothing():
    assert parts_mj(estimate(SIGNATURE, gateway="sender")) == pytest.approx([77, 0, 5.5, 0])
    assert parts_mj(estimate(SIGNATURE, gateway="receiver")) == pytest.approx([3, 1, 0, 0])


def test_relays_and_losses():
    found = estimate(SIGNATURE, task="encryption", hops=3, loss="50%")
    assert parts_mj(found) == pytest.approx([10, 3 * 2 * 1, 3 * 2 * 0.5, 0])
    assert found.delay_s == pytest.approx(1 + 3 * 2 * 0.1)
    assert found.power_w == pytest.approx(19e-5 + 10e-6 * 0.99)


def test_a_broadcast_over_a_binary_tree():
    assert parts_mj(estimate(SIGNATURE, nodes=15, hops=3)) == pytest.approx([101, 7, 7, 0])


def test_listening():
    quiet, listening = (estimate(SIGNATURE, listening=share) for share in (0, "1%"))
    assert listening.power_w - quiet.power_w == pytest.approx(50e-6)
    assert listening.energy_j == quiet.energy_j


def test_a_challenge_travels_back():
    proof = Protocol(Exchange(Side({SIGN: 1}, (60, 40)), Side({VERIFY: 1}, (10,))))
    found = estimate(proof, task="identification", gateway="receiver")
    assert parts_mj(found) == pytest.approx([3, 1, 0.05, 0])


def test_a_stateful_key_is_replaced_only_if_it_runs_out():
    renewal = Exchange(Side({KEYGEN: 1, SIGN: 1}, (200,)), Side({VERIFY: 1}))
    protocol = Protocol(MESSAGE, setup=renewal, capacity=101)
    assert estimate(protocol, lifetime="10000 s").setup_j == 0
    found = estimate(protocol, lifetime="10200 s")
    assert found.setup_j * 1e3 == pytest.approx((1003 + 2 + 10 * (7 + 1)) / 100)
    assert found.first_empty == "sender"
    assert found.ram_bytes == 900 + 200


@pytest.mark.parametrize(
    ("changes", "setup_mj"),
    [
        # Each of 11 nodes does 4 set-ups of 8.5 mJ for its 100 messages.
        ({"verifiers": 4}, 4 * 8.5 / 100),
        ({"verifiers": 4, "rekey": "1000 s"}, 4 * 8.5 / 10),
        # A pair's two certificates each pass one relay.
        ({"verifiers": 4, "hops": 2}, (4 * 8.5 + 2 * 3) / 100),
        ({"gateway": "sender"}, 8.5 / 100),
        ({"gateway": "receiver", "hops": 2}, (8.5 + 3) / 100),
    ],
)
def test_a_pair_is_set_up_once_in_a_period(changes, setup_mj):
    joining, keys = Side({VERIFY: 1}, (100,)), Keys(ram_per_peer=16)
    protocol = Protocol(MESSAGE, keys, keys, Exchange(joining, joining))
    found = estimate(protocol, task="pairwise", lifetime="10000 s", **changes)
    assert found.setup_j * 1e3 == pytest.approx(setup_mj)
    assert found.ram_bytes == 900 + 100 + 16 * changes.get("verifiers", 1)


@given(st.integers(2, 50), st.integers(1, 50), st.integers(1, 50), st.booleans())
def test_all_that_is_sent_arrives(nodes, senders, verifiers, is_broadcast):
    assume(senders <= nodes > verifiers)
    task = "broadcast" if is_broadcast else "encryption"
    load = traffic.of(scenario(task=task, nodes=nodes, senders=senders, verifiers=verifiers))
    assert sum(group.count for group in load.groups) <= nodes
    assert sum(group.count * group.sends for group in load.groups) == pytest.approx(senders / 100)
    received = sum(group.count * group.receives for group in load.groups)
    assert received == pytest.approx(load.messages * (verifiers if is_broadcast else 1))


BLOCK_FUNCTION = Call("block function", None)
BATINA = {BLOCK_FUNCTION: Cost(19.36e-6, 0), SIGN: Cost(0.1342, 0), VERIFY: Cost(0.1962, 0)}
MICA2 = hardware.built_in().radio("mica2")


@pytest.mark.parametrize(
    ("g", "communications", "computations"), [(1, 285, 6.20), (2, 143, 9.29), (4, 72, 23.23)]
)
def test_batinas_table_3(g, communications, computations):
    steps = {BLOCK_FUNCTION: 160 // g * (2**g - 1)}
    protocol = Protocol(Exchange(Side(steps, (10 * (160 // g + 1),)), Side(steps)))
    computing, sending, receiving, _ = parts_mj(estimate(protocol, BATINA, MICA2, nodes=2))
    assert computing == pytest.approx(computations, rel=0.01)
    assert sending + receiving == pytest.approx(communications, rel=0.011)


def test_batinas_table_4_for_ecdsa():
    protocol = Protocol(Exchange(Side({SIGN: 1}, (40,)), Side({VERIFY: 1})))
    assert estimate(protocol, BATINA, MICA2).energy_j == pytest.approx(2.1332, rel=0.001)
