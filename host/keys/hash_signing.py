"""Makes hash-based keys, and signs and verifies with them. The C library does the work."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from motecrypt.flow.errors import InputError, RejectedError
from motecrypt.keys import files, hash_files
from motecrypt.keys.base import Device
from motecrypt.keys.files import ContentError
from motecrypt.keys.hash_files import HashKeys, HashPublicKey
from motecrypt.keys.state_file import StateFile
from motecrypt.sw.catalog.stateful import StatefulSet

# Gives the digest of a prefix and the message.
Hasher = Callable[[bytes], bytes]

# The hash calls in one step of making a key: about a second's worth.
_HOST_CALLS, _SIMULATED_CALLS = 1_500_000, 10_000
_LONGEST_SIGNATURE = 65_535


@dataclass(frozen=True)
class Signed:
    signature: bytes
    left: int
    epoch: int | None


def keygen_steps(param_set: StatefulSet, device: Device) -> range:
    calls = _SIMULATED_CALLS if device.target.counts else _HOST_CALLS
    return range(0, param_set.pieces, max(calls // param_set.keygen_calls(1), 1))


def generate(param_set: StatefulSet, device: Device, advance: Callable[[int], object]) -> HashKeys:
    """`advance` learns how many pieces are done after each of `keygen_steps`."""
    steps = keygen_steps(param_set, device)
    made: Mapping[str, bytes] = {}
    for done in steps:
        given = {"key": made["key"]} if made else {}
        if made and param_set.family == "chain":
            given |= {"pub": made["pub"], "done": done.to_bytes(4)}
        count = steps.step.to_bytes(4)
        made = device.call(f"{param_set.family}-grow", param_set, count=count, **given)
        advance(min(done + steps.step, param_set.pieces))
    return HashKeys(HashPublicKey(param_set, made["pub"]), made["key"])


def sign(
    path: Path, seen: HashKeys, device: Device, hasher: Hasher, epoch: int | None, out: Path
) -> Signed:
    """The signature, once the key's file holds the new state. `seen` was read without the lock."""
    file, entry = StateFile.at(path), seen.public.param_set
    with files.about(path):
        if seen.private is None:
            raise ContentError(files.NEEDS_PRIVATE_KEY)
        if not file.path.is_file():
            raise ContentError("it is not a regular file, so it cannot keep the key's new state")
    _check_output(file, out)
    # LMS's digest depends on the state. The others' keeps no other signer waiting.
    digest = None if entry.family == "lms" else hasher(b"")
    with files.about(path), file.locked():
        keys = hash_files.decode(files.read(file.path, hash_files.FILE_LIMIT, "a key"))
        if keys is None or keys.private is None or keys.public != seen.public:
            raise ContentError("it was replaced by another key just now; sign again")
        used = entry.used(keys.private)
        if used >= entry.capacity:
            raise ContentError(
                f"the key is exhausted: it has no signatures left of its {entry.capacity}; "
                "make a new key"
            )
        if epoch is not None and not used <= epoch < entry.capacity:
            raise ContentError(
                f"the key cannot sign in epoch {epoch}; its unused epochs are "
                f"{used} to {entry.capacity - 1}"
            )
        if digest is None:
            digest = hasher(device.call("lms-sign-prefix", entry, key=keys.private)["prefix"])
            made = device.call("lms-sign-digest", entry, key=keys.private, digest=digest)
        else:
            given = {"key": keys.private, "message": digest, **_epoch_input(epoch)}
            made = device.call(f"{entry.family}-sign", entry, **given)
        file.write(HashKeys(keys.public, made["key"]).encode())
    used = entry.used(made["key"])
    return Signed(made["sig"], entry.capacity - used, used - 1 if entry.family == "chain" else None)


def _check_output(file: StateFile, out: Path) -> None:
    """Before a one-time key is spent on a signature that has nowhere to go."""
    if out != files.STANDARD_STREAM:
        if files.same(out, file.lock_path) or files.same(out, file.draft_path):
            raise InputError("--out is a file that the key's state needs; choose another name")
        files.check_writable(out)


def _epoch_input(epoch: int | None) -> dict[str, bytes]:
    return {} if epoch is None else {"epoch": epoch.to_bytes(4)}


def read_signature(path: Path) -> bytes:
    """Enough of the file for `verify` to tell that it is too long."""
    with files.about(path), path.open("rb") as stream:
        return stream.read(_LONGEST_SIGNATURE + 1)


def verify(
    path: Path,
    public: HashPublicKey,
    device: Device,
    hasher: Hasher,
    signature: bytes,
    epoch: int | None,
    state: Path | None,
) -> str:
    """Raises `RejectedError`, or gives the words that name the signature's epoch, if it has one."""
    if not 0 < len(signature) <= _LONGEST_SIGNATURE:
        raise RejectedError(f"the signature is {'too long' if signature else 'empty'}")
    entry, given = public.param_set, {"pub": public.data, "sig": signature}
    if entry.family == "lms":
        digest = hasher(device.call("lms-verify-prefix", None, **given)["prefix"])
        device.call("lms-verify-digest", None, digest=digest, **given)
        return ""
    if entry.family == "merkle":
        device.call("merkle-verify", entry, message=hasher(b""), **given)
        return ""
    state = state or _state_beside(path)
    return f", epoch {_follow_chains(state, public, device, hasher(b''), signature, epoch)}"


def _state_beside(path: Path) -> Path:
    if not path.is_file():
        raise InputError("--pub is not a regular file; say with --state where the state is kept")
    return Path(f"{os.path.realpath(path)}.state")


def _follow_chains(
    path: Path,
    public: HashPublicKey,
    device: Device,
    digest: bytes,
    signature: bytes,
    epoch: int | None,
) -> int:
    file, entry = StateFile.at(path), public.param_set
    if epoch is not None and epoch >= entry.capacity:
        raise InputError(f"--epoch {epoch} is beyond this key's last, {entry.capacity - 1}")
    with files.about(path), file.locked():
        if file.path.exists():
            data = files.read(file.path, hash_files.FILE_LIMIT, "a verifier's state")
            state = hash_files.decode_state(data, public)
        else:
            state = device.call("chain-start", entry, pub=public.data)["state"]
        epoch = entry.used(state) if epoch is None else epoch
        if epoch >= entry.capacity:
            raise RejectedError("the verifier has accepted the key's last epoch already")
        given = {"state": state, "message": digest, "sig": signature, **_epoch_input(epoch)}
        try:
            state = device.call("chain-verify", entry, **given)["state"]
        except RejectedError as error:
            raise RejectedError(f"in epoch {epoch}, {error}") from None
        file.write(hash_files.encode_state(public, state))
    return epoch
