"""Whole plans, on costs that are passed in."""

import re
import tomllib
from pathlib import Path

import pytest
from support import plans

from motecrypt.flow.errors import InputError
from motecrypt.plan import hardware, link, planning, questions, words
from motecrypt.sim import targets

SAMPLES = Path(__file__).parent / "samples"
EXAMPLES = sorted(Path(__file__).parents[2].glob("examples/scenarios/*.toml"))
BUOY = {"device": "buoy", "hardware": str(SAMPLES / "hardware-1.toml")}
# On the buoy, RSA takes 30 mJ more to sign and 2.56 to send, but each verifier saves 4.04.
SIGNATURES = {"ecdsa-sign": 5e6, "ecdsa-verify": 6e6, "rsa-sign": 35.64e6, "rsa-verify": 1e6}
RIVALS = {"schemes": ["ecdsa P-256", "rsa"], **BUOY}


def labels(plan):
    return [option.candidate.label for option in plan.options]


def spans(plan, key):
    (sweep,) = (each for each in plan.sweeps if each.axis.key == key)
    return [(span.start, span.winner) for span in sweep.spans]


def test_the_sample_of_version_1():
    plan = planning.from_file(SAMPLES / "scenario-1.toml", plans.costs())
    assert labels(plan) == ["sok bn254", "ecdh P-256"]
    found = plan.options[0].estimate
    # 28 bytes make a frame of 50, which is tried 1.25 times on each of two hops.
    assert found.sending_j == pytest.approx(2 * (1.25 * 500e-6 + (1.25 * 3 + 3) * 5e-6))
    assert found.receiving_j == pytest.approx(2 * ((1.25 * 50 + 3) * 5e-6 + 20e-6))
    assert found.computing_j == pytest.approx(2 * 4 * 10e-6)
    assert found.setup_j == pytest.approx(4 * 1e-3 / 144)
    assert found.life_s == pytest.approx(7200 / (found.energy_j / 600 + 20e-6 + 5e-6), rel=1e-3)


def test_the_winner_changes_with_the_verifiers(tmp_path):
    plan = plans.plan(tmp_path, plans.costs(SIGNATURES), nodes=4, **RIVALS)
    assert labels(plan) == ["ecdsa P-256", "rsa RSA-2048"]
    assert spans(plan, "verifiers") == [(1, "ecdsa P-256"), (9, "rsa RSA-2048")]
    assert (
        labels(plans.plan(tmp_path, plans.costs(SIGNATURES), nodes=10, **RIVALS))[0]
        != labels(plan)[0]
    )


def test_the_winner_changes_with_the_radio_and_the_rate(tmp_path):
    plan = plans.plan(tmp_path, plans.costs(SIGNATURES), **RIVALS)
    # RSA saves 19.36 mJ of computing, and costs 11.52 more of radio.
    assert spans(plan, "radio_energy")[1] == (pytest.approx(19.36 / 11.52, 2e-3), "ecdsa P-256")
    # A signer is busy for 18.097 s with RSA, and a verifier for 3.085 s with ECDSA.
    assert spans(plan, "rate")[1:] == [
        (pytest.approx(1 / 18.097, 2e-3), "ecdsa P-256"),
        (pytest.approx(1 / 3.085, 2e-3), None),
    ]


def test_weak_sets_and_a_gateways_calls_are_not_measured(tmp_path):
    ask = plans.costs()
    plans.plan(tmp_path, ask, security=200, gateway="sender")
    measured = {each.call.operation for each in ask.asked if isinstance(each, questions.CallCost)}
    assert measured == {"lms-verify", "sha256-block"}


def test_reasons_for_ruling_out(tmp_path):
    ask = plans.costs({"rsa-sign": 1e10}, misfits=["blmq-verify"])
    plan = plans.plan(tmp_path, ask, ram="4 KiB")
    found = {each.candidate.label: (each.field, each.reason) for each in words.exclusions(plan)}
    assert found["rsa RSA-2048"] == ("rate", "would keep a node busy for 278% of the time")
    assert found["blmq bn254"][0] == "device"
    assert "11,240 B of RAM for blmq-verify alone, and telosb has 10,240" in found["blmq bn254"][1]
    assert found["ldm-merkle"][0] == "ram"
    assert found["ecdsa K-163"] == ("security", "has under 100 bits")
    assert not found.keys() & labels(plan)


def test_only_names_scale_to_a_million_senders(tmp_path):
    plan = plans.plan(tmp_path, nodes=10**6, senders=10**6, rate="1/year")
    assert labels(plan) == ["blmq bn254"]


@pytest.mark.parametrize(
    "limits",
    [
        {"ram": "100 B"},
        {"flash": "1 KiB"},
        {"delay": "1 ms"},
        {"rate": "1000/s"},
        {"battery": "1 mJ"},
        {"task": "pairwise", "verifiers": 10, "battery": "10 mJ"},
        {"flash": "1 KiB", "ram": "100 B", "rate": "50/s"},
        {"task": "pairwise", "rekey": "1 s", "verifiers": 10},
        {"task": "pairwise", "rekey": "1 s", "verifiers": 10, "rate": "1000/s"},
        {"task": "pairwise", "lifetime": "1 s", "verifiers": 10},
    ],
)
def test_the_advice_on_impossible_limits_works(tmp_path, limits):
    with pytest.raises(InputError, match="no scheme meets the limits") as caught:
        plans.plan(tmp_path, **limits)
    advice = dict(re.findall(r'(\w+) = "([^"]+)"', str(caught.value)))
    assert advice
    assert advice.keys() <= limits.keys()
    assert plans.plan(tmp_path, **{**limits, **advice}).options


def test_a_battery_must_pay_for_set_up(tmp_path):
    ask = plans.costs({"sok-agree": 85e6})  # 25.5 J for 200 peers
    crowd = {"task": "pairwise", "nodes": 201, "verifiers": 200, "schemes": "sok"}
    with pytest.raises(InputError, match=r"fails on battery: it needs 25\.5 J"):
        plans.plan(tmp_path, ask, battery="10 J", **crowd)
    plan = plans.plan(tmp_path, ask, battery="30 J", **crowd)
    found = plan.options[0].estimate
    steady_w = (found.energy_j - found.setup_j) / 900 + 15.3e-6
    assert found.life_s == pytest.approx(4.5 / steady_w, rel=1e-3)
    assert "does not last the lifetime of 5 years" in " ".join(words.notes(plan))
    assert "first message also waits 21.2 s" in " ".join(words.answer(plan))
    assert "lifetime" not in " ".join(words.notes(plans.plan(tmp_path, ask, **crowd)))


def test_a_full_channel_comes_first(tmp_path):
    network = {"task": "encryption", "gateway": "receiver", "rate": "10/min", "schemes": "ecies"}
    crowded, quiet = (plans.plan(tmp_path, nodes=nodes, **network) for nodes in (10**6, 100))
    first, second, *_ = words.answer(crowded)
    assert first.startswith("One channel cannot carry this network.")
    # 109 bytes make two frames of 172 in all, each with 864 µs of listening.
    assert crowded.options[0].estimate.channel_share == pytest.approx(1e6 / 6 * 7.232e-3)
    assert "at least 1,206 channels" in second
    assert "One channel cannot carry" in " ".join(words.notes(crowded))
    assert "channel" not in " ".join([*words.answer(quiet), *words.notes(quiet)])


def test_a_radio_may_lift_an_inherited_limit_on_frames(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text("format_version = 1\n[radios.x]\nlike = 'cc2420'\nframe = 0\n")
    radio = hardware.extended(hardware.built_in(), path).radio("x")
    assert link.on_air(radio, 500) == (1, 500 + 11 + 9 + 17)


def test_what_we_chose_is_marked_as_assumed():
    known = hardware.built_in()
    stm32 = known.device("stm32l081")
    assert stm32.current.evidence == "first-hand"
    ours = stm32.clock, stm32.voltage, known.device("telosb").current
    assert {each.evidence for each in (*ours, known.radio_entry("re-mote").awake)} == {"assumed"}


def test_devices_are_ranked_together(tmp_path):
    plan = plans.plan(tmp_path, device=["micaz", "NRF52840", "stm32l081"], schemes="ecdsa P-256")
    assert [option.node.board.name for option in plan.options] == ["nrf52840", "stm32l081", "micaz"]
    assert "lasts longer with ecdsa P-256 on stm32l081" in " ".join(words.answer(plan))


def test_offloading(tmp_path):
    plan = plans.plan(tmp_path, plans.costs({"pairing": 25e6}), offload="BN254", hops=2, **BUOY)
    (found,) = plan.offloads
    assert (found.sent_bytes, found.received_bytes) == (65 + 129, 384)
    assert found.computing_j == pytest.approx(25e-3)
    assert found.node_j == pytest.approx(194 * 10e-6 + 384 * 5e-6)
    assert found.network_j == pytest.approx(3.86e-3 + 578 * 15e-6)
    assert found.most_hops == 3
    assert words.offload(found).startswith("bn254 on buoy: offload.")


def test_a_cheap_pairing_is_computed_and_one_that_does_not_fit_is_offloaded(tmp_path):
    cheap, large = (
        plans.plan(tmp_path, ask, task="pairwise", **BUOY).offloads[0]
        for ask in (plans.costs(), plans.costs(misfits=["pairing"]))
    )
    assert cheap.most_hops == 0
    assert words.offload(cheap).startswith("bn254 on buoy: compute.")
    assert "does not fit" in words.offload(large)


TAG = {"task": "identification", "device": "soc", "gateway": "receiver", "schemes": "schnorr K-233"}


def test_a_core_is_worth_its_area_only_if_it_is_used_enough(tmp_path):
    ask = plans.costs({"schnorr-prove": 1e7})
    (rare,), (frequent,) = (
        plans.plan(tmp_path, ask, rate=rate, **TAG).accelerators for rate in ("1/day", "1/min")
    )
    assert (rare.is_worth, frequent.is_worth) == (False, True)
    assert (rare.cores, rare.area_growth) == (["ecc163"], 0.05)
    # Each takes its energy for a message, less the leakage of its time, and leaks all the time.
    with_core, without = rare.accelerated.estimate.energy_j, rare.software.estimate.energy_j
    assert without - with_core == pytest.approx(1.8e-3)
    rate = (1.05 * 11e-6 - 10e-6) / (without - 200e-6 - 1.05 * (with_core - 22e-6))
    assert rare.worth_from_rate == pytest.approx(rate, rel=2e-3)
    assert next(words.worth(rare)).startswith("No: ecc163 adds 5.0% to the area of soc, and takes")


def test_a_core_is_worth_its_area_if_software_is_too_slow(tmp_path):
    (found,) = plans.plan(tmp_path, delay="1 s", **TAG).accelerators
    assert found.is_worth
    assert "no scheme meets the limits in software" in next(words.worth(found))


def test_a_core_that_is_not_used_is_not_worth_its_area(tmp_path):
    (found,) = plans.plan(tmp_path, device="soc", schemes="lms").accelerators
    assert not found.is_worth
    assert "uses no core" in next(words.worth(found))


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.name)
def test_the_examples_are_valid(path):
    plan = planning.from_file(path, plans.costs())
    assert plan.scenario.task == tomllib.loads(path.read_text())["task"]
    assert plan.options[0].estimate.channel_share < 0.2


def test_built_in_numbers_have_sources_and_the_targets_memories():
    known = hardware.built_in()
    for entry in (*known.devices.values(), *known.radios.values()):
        assert all(each.source != hardware.Figure.source for each in entry.figures().values())
    for device in known.devices.values():
        target = targets.get(device.target)
        assert (device.flash.value, device.ram.value) == (target.flash_bytes, target.ram_bytes)
