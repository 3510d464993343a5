"""The key commands never use a one-time key twice, whatever goes wrong around them."""

import itertools
import json
import multiprocessing
import os
import resource
import shutil
import signal
import stat
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import pytest
from support.command import motecrypt, spawn
from support.setting import full_only

from motecrypt.keys import files, records, state_file

SAMPLES = Path(__file__).with_name("samples")
TREE = ("--params", "ldm-merkle", "-P", "HEIGHT=7")
CHAIN = ("--params", "ldw-chain", "-P", "G=2", "-P", "LENGTH=6")
LMS = ("--params", "lms-h5-w1")


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("file").write_text("reading")


def keygen(*given):
    return motecrypt("keygen", *given, "--out", "key", "--pub", "pub")


def sign(out="sig", *more, key="key", run=motecrypt, **options):
    return run("sign", "--key", key, "--out", out, "file", *more, **options)


def verify(sig="sig", *more, pub="pub", run=motecrypt, **options):
    return run("verify", "--pub", pub, "--sig", sig, "file", *more, **options)


def test_every_signature_of_a_key_and_then_none():
    assert "32 signatures" in keygen(*LMS).succeeded().err
    for leaf in range(32):
        assert f"; {31 - leaf} signature" in sign().succeeded().err
        assert int.from_bytes(Path("sig").read_bytes()[4:8]) == leaf
        if leaf in (0, 10, 13, 31):
            verify().succeeded()
    assert stat.S_IMODE(os.stat("key").st_mode) == 0o600
    sign("more").refused(2, "'key'", "exhausted")
    assert sorted(os.listdir()) == ["file", "key", "key.lock", "pub", "sig"]


@pytest.mark.parametrize("given", [LMS, CHAIN], ids=["lms", "chain"])
def test_an_empty_or_huge_signature_is_rejected(given):
    keygen(*given).succeeded()
    for length, words in ((0, "empty"), (65_536, "too long"), (70_000, "too long")):
        Path("sig").write_bytes(bytes(length))
        verify().refused(1, words)


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can write another's files")
def test_root_leaves_the_key_and_its_lock_to_their_owner():
    keygen(*LMS).succeeded()
    os.chown("key", 65534, 65534)
    sign().succeeded()
    assert {os.stat(name).st_uid for name in ("key", "key.lock")} == {65534}


def test_eight_signers_at_once():
    keygen(*LMS).succeeded()
    os.symlink("key", "link")
    with ThreadPoolExecutor(8) as pool:
        names = [(f"sig{n}", ("key", "link")[n % 2]) for n in range(8)]
        for outcome in pool.map(lambda pair: sign(pair[0], key=pair[1], run=spawn), names):
            outcome.succeeded()
    assert sorted(Path(out).read_bytes()[7] for out, _ in names) == list(range(8))
    assert os.path.islink("link")
    assert "23 signatures left" in sign().err


def sign_until_killed(lines, out):
    """Dies before that line of the file-writing code, counted from the state's write."""
    left = None

    def trace(frame, event, _):
        nonlocal left
        if frame.f_code is state_file.StateFile.write.__code__ and left is None:
            left = lines
        if frame.f_code.co_filename not in (state_file.__file__, files.__file__):
            return None
        if event == "line" and left is not None and (left := left - 1) < 0:
            os.kill(os.getpid(), signal.SIGKILL)
        return trace

    sys.settrace(trace)
    sign(out).succeeded()


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_kill_at_each_step_of_the_write():
    keygen(*TREE).succeeded()
    for lines in itertools.count():
        signer = multiprocessing.get_context("fork").Process(
            target=sign_until_killed, args=(lines, f"sig{lines}")
        )
        signer.start()
        signer.join()
        motecrypt("pubkey", "key").succeeded()
        if signer.exitcode != -signal.SIGKILL:
            break
    assert signer.exitcode == 0
    sign().succeeded()
    verify().succeeded()
    # Half-placed signatures count too: whoever reads the folder has them.
    written = [path.read_bytes() for path in (*Path().glob("sig*"), *Path().glob(".motecrypt-*"))]
    leaves = [int.from_bytes(sig[:4]) for sig in written if sig]
    assert len(set(leaves)) == len(leaves)
    # Some kills came before the state's change, some before the signature, and some after it.
    assert 2 < len(leaves) < max(leaves) < lines
    assert not Path(".key.new").exists()


def test_the_state_is_on_the_disk_before_the_signature(monkeypatch):
    keygen(*LMS).succeeded()
    events, fsync, replace = [], os.fsync, os.replace

    def syncing(descriptor):
        events.append("folder" if stat.S_ISDIR(os.fstat(descriptor).st_mode) else "file")
        fsync(descriptor)

    def replacing(old, new):
        events.append(Path(new).name)
        replace(old, new)

    monkeypatch.setattr(os, "fsync", syncing)
    monkeypatch.setattr(os, "replace", replacing)
    sign().succeeded()
    assert events[:4] == ["file", "key", "folder", "file"]


def with_little_room():
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))


def test_a_full_disk_releases_no_signature_and_accepts_none():
    keygen(*CHAIN).succeeded()
    sign().succeeded()
    before = Path("key").read_bytes()
    full = {"run": spawn, "preexec_fn": with_little_room}
    assert sign("-", **full).refused(2, "'key'", "cannot store the new state").data == b""
    assert verify(**full).refused(2, "pub.state", "cannot store the new state").data == b""
    assert Path("key").read_bytes() == before
    assert sorted(os.listdir()) == ["file", "key", "key.lock", "pub", "pub.state.lock", "sig"]
    sign("/dev/full").refused(2, "No space left", "4 signatures left")


def test_what_could_keep_an_old_state_is_refused():
    keygen(*LMS).succeeded()
    before = Path("key").read_bytes()
    sign(key="/dev/stdin", run=spawn, stdin=before).refused(2, "not a regular file")
    os.link("key", "other")
    sign().refused(2, "hard link")
    assert Path("key").read_bytes() == before
    assert not Path("sig").exists()


def test_a_mistake_spends_no_signature():
    keygen(*LMS).succeeded()
    for out, words in (("absent/sig", "No such"), (".", "directory"), ("key.lock", "state needs")):
        sign(out).refused(2, words)
    for out in ("key", "pub"):
        sign(out).refused(2, "holds a key")
    sign("sig", "--hash", "sha512").refused(2, "SHA-256")
    sign("sig", "--epoch", "1").refused(2, "no epochs")
    sign(key="pub").refused(2, "a private key is needed")
    motecrypt("sign", "--key", "key", "--out", "sig", "absent").refused(2, "'absent'")
    motecrypt("sign", "--key", "key", "--out", "sig", "--digest", "00" * 32).refused(2, "FILE")
    motecrypt("agree", "--key", "key", "--peer", "pub").refused(2, "hash-based")
    assert "31 signatures left" in sign().err


def test_a_chain_verifier_s_state():
    keygen(*CHAIN).succeeded()
    for epoch in range(3):
        assert f"epoch {epoch}; {5 - epoch} signatures left" in sign(f"sig{epoch}").err
    assert "epoch 0" in verify("sig0").succeeded().out
    verify("sig0").refused(1, "in epoch 1")
    verify("sig0", "--epoch", 0).refused(1, "replay")
    verify("sig2").refused(1, "--epoch")
    verify("sig1", "--epoch", 2).refused(1)
    verify("sig2", "--epoch", 2).succeeded()
    verify("sig1", "--epoch", 1).refused(1, "past that epoch")
    verify("sig1", "--epoch", 1, "--state", "second").succeeded()
    verify("sig2", "--epoch", 6).refused(2, "last, 5")

    sign("sig", "--epoch", 2).refused(2, "3 to 5")
    assert "0 signatures left" in sign("sig", "--epoch", 5).err
    verify("sig", "--epoch", 5).succeeded()
    verify().refused(1, "last epoch")
    sign().refused(2, "exhausted")
    sign("pub.state").refused(2, "never overwritten")

    Path("pub.state").write_bytes(Path("second").read_bytes().replace(b'"01', b'"02'))
    verify().refused(2, "pub.state", "damaged")
    os.remove("key")
    os.remove("pub")
    keygen(*CHAIN).succeeded()
    verify("sig", "--state", "second").refused(2, "not the state of this key")


def test_one_of_several_verifiers_at_once_accepts():
    keygen(*CHAIN).succeeded()
    sign().succeeded()
    with ThreadPoolExecutor(3) as pool:
        outcomes = pool.map(lambda _: verify("sig", "--epoch", 0, run=spawn), range(3))
        assert sorted(outcome.status for outcome in outcomes) == [0, 1, 1]


@pytest.mark.parametrize("given", [LMS, pytest.param(CHAIN, marks=full_only)], ids=["lms", "chain"])
def test_a_damaged_key_signs_nothing(given):
    keygen(*given).succeeded()
    good, random = Path("key").read_bytes(), Random(1)
    places = [*range(0, 200, 5), *random.sample(range(len(good) - 2), 12)]
    damaged = [good[:at] + bytes([good[at] ^ 1 << at % 8]) + good[at + 1 :] for at in places]
    damaged += [good[:at] for at in places[::4]] + [good + good, bytes(len(good))]
    fields = json.loads(good)
    kind, _, _ = (fields.pop(name) for name in ("motecrypt", "version", "checksum"))
    for name, odd in itertools.product(fields, (None, 1.5, "00", [], {"LEVELS": 9}, {"G": "2"})):
        damaged.append(records.seal(kind, {**fields, name: odd}))
    for content in damaged:
        Path("key").write_bytes(content)
        sign().refused(2, "'key'")
    assert not Path("sig").exists()


def test_an_lms_public_key_in_its_forms():
    keygen(*LMS).succeeded()
    sign().succeeded()
    raw = Path("pub").read_bytes()
    assert motecrypt("pubkey", "key", "--format", "raw").data == raw
    Path("pem").write_bytes(motecrypt("pubkey", "key").data)
    verify(pub="pem").succeeded()
    for content in (raw[4:], raw[:-1], raw + b"\n"):
        Path("bad").write_bytes(content)
        verify(pub="bad").refused(2, "an HSS public key has 60")
    for at in (3, 7, 11):
        Path("bad").write_bytes(raw[:at] + b"\x0a" + raw[at + 1 :])
        verify(pub="bad").refused(2, "type code")


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ("hors20-chain", "73 bits"),
        ("hors-merkle -P K=16", "80 bits"),
        ("hors-merkle -P T=500", "power of two"),
        ("hors-merkle -P R=16", "whole key"),
        ("ldw-merkle -P G=9", "from 1 to 8"),
        ("ldw-merkle -P G=8 -P HEIGHT=20", "so many hashes"),
        ("ldw-merkle -P HIGHT=3", "did you mean HEIGHT"),
        ("ldm-chain -P LENGTH=2 -P CHECKPOINTS=2", "fewer CHECKPOINTS"),
        ("ldm-chain -P CHECKPOINTS=99", "at most 65,535"),
        ("lms-h5-w1 -P LEVELS=8", "at most 65,535"),
        ("lms-h5-w1 -P D=4", "no core"),
    ],
)
def test_unfit_parameters(given, words):
    keygen("--params", *given.split()).refused(2, words)
    assert os.listdir() == ["file"]


def test_a_large_key_shows_progress_and_is_not_made_in_vain():
    assert "Making the key: 1/2" in keygen("--params", "lms-h10-w4", "-P", "LEVELS=2").err
    sign().succeeded()
    verify().succeeded()
    keygen("--params", "lms-h25-w8").refused(2, "exists")


def test_a_key_made_in_pieces_on_a_mote():
    on_mote = ("--target", "cortex-m4")
    assert "2/2" in keygen("--params", "ldm-chain", "-P", "LENGTH=40", *on_mote).err
    sign("sig", "--epoch", 39, *on_mote).succeeded()
    verify("sig", "--epoch", 39).succeeded()


@pytest.mark.parametrize("name", ["lms", "merkle", "chain"])
def test_the_files_of_format_1_still_work(name):
    for sample in SAMPLES.glob(f"test-only-{name}.*"):
        shutil.copyfile(sample, sample.name.partition(".")[2])
    verify().succeeded()
    sign().succeeded()
    verify().succeeded()
