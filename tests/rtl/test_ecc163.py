"""The cocotb benches of ecc163."""

import pytest
from support import ecc163_builds
from support.benches import run_benches
from support.ecc163_builds import BUILDS

PORT_BENCHES = [
    "identifies_itself",
    "a_refused_write_disturbs_nothing",
    "only_results_can_be_read",
    "no_scalar_outlives_a_command_a_clear_or_a_reset",
    "the_interrupt_is_a_maskable_level",
]


@pytest.mark.parametrize("build", BUILDS, ids=ecc163_builds.name)
def test_core_matches_model(build, tmp_path):
    bench = "multiplies_by_every_scalar_and_every_point" if build["M"] == 7 else "multiplies"
    run_benches("ecc163", BUILDS, build, [bench], tmp_path)


@pytest.mark.parametrize(
    "build",
    [
        ecc163_builds.build(163, 4),
        ecc163_builds.build(163, 4, asic=1),
        ecc163_builds.build(163, 4, squarer=0, x_only=1, asic=1),
        ecc163_builds.build(139, 7, asic=1),
        ecc163_builds.build(283, 23),
    ],
    ids=ecc163_builds.name,
)
def test_registers_behave_as_described(build, tmp_path):
    run_benches("ecc163", BUILDS, build, PORT_BENCHES, tmp_path)
