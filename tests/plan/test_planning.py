"""Whole plans, on costs that are passed in."""

import re
import tomllib
from pathlib import Path

import pytest
from support import plans

from motecrypt.flow.errors import InputError
from motecrypt.plan import hardware, planning, questions, words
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
    assert plan.options


def test_built_in_numbers_have_sources_and_the_targets_memories():
    known = hardware.built_in()
    for entry in (*known.devices.values(), *known.radios.values()):
        assert all(each.source != hardware.Figure.source for each in entry.figures().values())
    for device in known.devices.values():
        target = targets.get(device.target)
        assert (device.flash.value, device.ram.value) == (target.flash_bytes, target.ram_bytes)
