"""`export library` with `--schemes` and `--cpu`: all that a choice needs, and little else."""

import functools
import re
from pathlib import Path

import pytest
from elftools.elf.elffile import ELFFile
from support.command import motecrypt
from support.outside import run
from support.setting import ROOT, full_only

from motecrypt.flow import tools
from motecrypt.sim import targets
from motecrypt.sim.target import Options
from motecrypt.sw.catalog import images, library
from motecrypt.sw.catalog.export import cpus, folder, schemes

TARGETS = {name: name for name in cpus.every() if name[:2] != "rv"} | {"rv32im": "soc-sw"}
PREFIXES = {"sk-kem": "mc_sk_", "modular": "mc_mod_"}


def sample(names, *always):
    return [name if name in always else pytest.param(name, marks=full_only) for name in names]


@functools.cache
def symbols_of(path):
    """The library's symbols that an object defines, and those that it uses."""
    defined, used = set(), set()
    with path.open("rb") as file:
        for section in ELFFile(file).iter_sections("SHT_SYMTAB"):
            for each in section.iter_symbols():
                if each.name.startswith("mc_") and each["st_info"]["bind"] != "STB_LOCAL":
                    (used if each["st_shndx"] == "SHN_UNDEF" else defined).add(each.name)
    return defined, used


@functools.cache
def symbols(target, options):
    objects = images.library_objects(targets.get(target).toolchain(Options()), options)
    return {path.stem: symbols_of(path) for path in objects}


@functools.cache
def declared():
    headers = (path for path in library.headers() if path.parent.name == "include")
    return {name for path in headers for name in re.findall(r"\b(mc_\w+)\(", path.read_text())}


@pytest.mark.parametrize("cpu", sample(TARGETS, "msp430"))
def test_every_scheme_on_every_set_has_its_calls_and_no_undefined_symbol(cpu):
    files = [
        path.name if path.parent == library.generated() else f"{path.parent.name}/{path.name}"
        for path in (*library.sources(), *library.assembly())
    ]
    files = list(filter(cpus.get(cpu).needs, files))
    problems = {}
    for scheme in schemes.names():
        sets = schemes.select(scheme).sets
        calls = {
            name for name in declared() if name.startswith(PREFIXES.get(scheme, f"mc_{scheme}"))
        }
        assert calls
        for item in [scheme, *(f"{scheme}:{each.name}" for each in sets)]:
            selection = schemes.select(item)
            table = symbols(TARGETS[cpu], tuple(selection.options))
            kept = [table[Path(file).stem] for file in files if selection.needs(file)]
            defined, used = (set().union(*column) for column in zip(*kept, strict=True))
            exist = set().union(*(each for each, _ in table.values()))
            wanted = (calls | {each.c_symbol for each in selection.sets}) & exist
            problems |= dict.fromkeys((used | wanted) - defined, item)
    assert not problems, str(problems)


def test_a_choice_leaves_out_other_schemes_sets_and_cpus():
    files = folder.files(schemes.select("ECDSA-sign:p-256, lms,"), cpus.get("AVR"))
    sources = {name.removeprefix("src/") for name in files if re.match(r"src/.*\.[cS]$", name)}
    assert {"ec/ecdsa.c", "mc_secp256r1.c", "mc_avr.S", "one-time-sigs/lms_verify.c"} <= sources
    assert not [name for name in sources if re.search("rsa|ecdh|gf2|160|arm|msp|pairing", name)]


def test_a_set_alone_stands_for_every_scheme_on_it():
    assert list(schemes.select("K-163").schemes) == ["ecdsa", "ecdh", "ecies", "schnorr", "okamoto"]


@pytest.mark.parametrize("name", TARGETS)
def test_the_flags_are_those_that_are_measured(name):
    cpu, measured = cpus.get(name), targets.get(TARGETS[name]).toolchain(Options())
    if not measured.hosted:
        assert [*cpu.flags, *(f"-D{k}={v}" for k, v in cpu.options.items())] == [*measured.flags]
        assert tools.path(measured.compiler).name in cpu.compilers


PROJECT = """
cmake_minimum_required(VERSION 3.16)
project(user LANGUAGES C)
add_subdirectory(mc)
add_executable(program main.c)
target_link_libraries(program PRIVATE motecrypt %s)
"""
FREESTANDING = """
#include <motecrypt.h>
void *memset(void *to, int c, size_t n) { while (n--) ((volatile char *)to)[n] = c; return to; }
void *memcpy(void *to, const void *from, size_t n)
{
    while (n--) ((volatile char *)to)[n] = ((const char *)from)[n];
    return to;
}
static uint8_t work[MC_WORK_EC], key[21], sig[42];
int _start(void)
{
    mc_ctx ctx;
    return mc_init(&ctx, work, sizeof work) ||
           mc_ecdsa_sign(&ctx, &mc_secp160r1, &mc_sha256, sig, 42, key, 21, key, 20);
}
"""


def build(path, main, link, *choice):
    motecrypt("export", "library", *choice, "--out", path / "mc").succeeded()
    (path / "main.c").write_text(main)
    (path / "CMakeLists.txt").write_text(PROJECT % link)
    toolchain = [f"-DCMAKE_TOOLCHAIN_FILE={file}" for file in path.glob("mc/toolchain.cmake")]
    run(tools.path("cmake"), "-B", "build", *toolchain, cwd=path)
    run(tools.path("cmake"), "--build", "build", cwd=path)
    return path / "build" / "program"


@pytest.mark.parametrize("cpu", sample([name for name in cpus.every() if name != "host"], "msp430"))
def test_cmake_links_a_bare_program(tmp_path, cpu):
    link = "--image-base=0" if cpu == "msp430" else "-nostdlib -Wl,-e,_start gcc"
    program = build(tmp_path, FREESTANDING, link, "--schemes=ecdsa:secp160r1", "--cpu", cpu)
    with program.open("rb") as file:
        linked = ELFFile(file).get_section_by_name(".symtab")
        assert linked.get_symbol_by_name("mc_ecdsa_sign")
        assert not linked.get_symbol_by_name("mc_ecdsa_verify")


@full_only
@pytest.mark.parametrize("choice", [[], ["--schemes", "ecdsa:P-256", "--cpu", "host"]], ids=str)
def test_cmake_builds_for_the_host(tmp_path, choice):
    program = build(tmp_path, (ROOT / "examples" / "sign_and_verify.c").read_text(), "", *choice)
    expected = "genuine reading: accepted\naltered reading: rejected\n"
    assert run(program, cwd=tmp_path).stdout == expected


def test_a_copy_for_one_cpu_refuses_another(tmp_path):
    motecrypt(
        "export", "library", "--schemes=lms", "--schemes=ntru", "--cpu=cortex-m4", "--out", tmp_path
    ).succeeded()
    result = run(tools.path("cc"), "-E", "include/motecrypt.h", cwd=tmp_path, check=False)
    assert "this copy of motecrypt is for cortex-m4" in result.stderr
    assert {"ntru", "one-time-sigs"} <= {path.name for path in (tmp_path / "src").iterdir()}
