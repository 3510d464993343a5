"""The commands that make and use keys."""

import contextlib
import dataclasses
import enum
import hashlib
import os
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from motecrypt.cli import hash_based, options, output
from motecrypt.flow.errors import InputError, RejectedError, unknown_name

if TYPE_CHECKING:
    from motecrypt.keys.base import Device, PrivateKey, PublicKey, Signing
    from motecrypt.keys.hash_files import HashPublicKey

    AnyPublicKey = PublicKey | HashPublicKey

commands = typer.Typer()


class KeyFormat(enum.StrEnum):
    PEM = "pem"
    RAW = "raw"
    HEX = "hex"
    C = "c"


AllowWeak = Annotated[bool, typer.Option("--allow-weak", help="Accept under 100 bits of security.")]
PrivateKeyFile = Annotated[
    Path | None, typer.Option("--key", metavar="KEY", help="The private key.")
]
Slot = Annotated[
    int | None,
    typer.Option("--slot", metavar="N", min=0, help="A token's slot, in place of --key."),
]
Format = Annotated[
    KeyFormat,
    typer.Option("--format", case_sensitive=False, help="All but pem are for the C library."),
]
Message = Annotated[
    Path | None, typer.Argument(metavar="FILE", help="The message; - is standard input.")
]
Digest = Annotated[
    str | None,
    typer.Option("--digest", metavar="HEX", help="The message's digest, in place of FILE."),
]
Scheme = Annotated[
    str | None,
    typer.Option("--scheme", metavar="NAME", help="For RSA: pkcs1, the default, or pss."),
]
Raw = Annotated[bool, typer.Option("--raw", help="ECDSA's r and s are in full, not DER.")]
Epoch = Annotated[
    int | None,
    typer.Option(
        "--epoch",
        metavar="N",
        min=0,
        max=(1 << 32) - 1,
        help="For chains: the current epoch, counted from 0; by default the next one.",
    ),
]
Salt = Annotated[
    str | None,
    typer.Option(
        "--salt",
        metavar="BYTES",
        help="PSS's salt length, or max; by default sign takes the digest's, and verify any.",
    ),
]


@commands.command()
def keygen(
    params: Annotated[str, typer.Option(metavar="SET", help="A parameter set, such as P-256.")],
    out: Annotated[Path, typer.Option(metavar="KEY", help="The new private key's file.")],
    pub: Annotated[Path, typer.Option("--pub", metavar="PUB", help="The new public key's file.")],
    allow_weak: AllowWeak = False,
    target: options.Target = "host",
    parameters: options.Parameters = None,
    flash: options.Flash = None,
    ram: options.Ram = None,
) -> None:
    """Make a key pair."""
    from motecrypt.keys import store
    from motecrypt.sw.catalog import params as param_sets
    from motecrypt.sw.catalog.stateful import StatefulSet

    param_set, for_cores = param_sets.tune(param_sets.get(params), options.parameters(parameters))
    device = device_for(target, None, flash, ram).with_cores(for_cores)
    store.check_names(out, pub)
    if isinstance(param_set, StatefulSet):
        store.require_strength(param_set, allow_weak=allow_weak)
        store.save(hash_based.generate(param_set, device), out, pub)
        more = hash_based.advice(param_set)
    else:
        with output.progress("Making the key"):
            key = store.generate(param_set, device, allow_weak=allow_weak)
        store.save(key, out, pub)
        more = ""
    output.say(
        f"Wrote {output.quoted(out)} and {output.quoted(pub)}: "
        f"{param_set.name}, {param_set.security_bits} bits of security{more}"
    )


@commands.command()
def pubkey(
    key: Annotated[Path, typer.Argument(metavar="KEY", help="A private or a public key.")],
    key_format: Format = KeyFormat.PEM,
    target: options.Target = "host",
    parameters: options.Parameters = None,
    flash: options.Flash = None,
    ram: options.Ram = None,
) -> None:
    """Print a public key."""
    from motecrypt.keys import store

    check_printable(key_format)
    with output.progress("Reading the key"):
        public = store.load(key, device_for(target, parameters, flash, ram)).public
    print_public(public, key_format)


def check_printable(key_format: KeyFormat) -> None:
    if key_format is KeyFormat.RAW and sys.stdout.isatty():
        raise InputError("--format raw is binary; send it to a file, or use --format hex")


def print_public(public: "AnyPublicKey", key_format: KeyFormat) -> None:
    from motecrypt.keys.hash_files import HashPublicKey

    match key_format:
        case KeyFormat.PEM:
            sys.stdout.buffer.write(
                public.as_text() if isinstance(public, HashPublicKey) else public.encode()
            )
        case KeyFormat.RAW:
            sys.stdout.buffer.write(public.raw())
        case KeyFormat.HEX:
            output.line(public.raw().hex())
        case KeyFormat.C:
            output.line(_as_c(public))


@commands.command()
def sign(
    out: Annotated[
        Path, typer.Option(metavar="SIG", help="The signature's file; - is standard output.")
    ],
    message: Message = None,
    key: PrivateKeyFile = None,
    slot: Slot = None,
    digest: Digest = None,
    hash_name: options.Hash = "sha256",
    scheme: Scheme = None,
    raw: Raw = False,
    salt: Salt = None,
    epoch: Epoch = None,
    target: options.Target = "host",
    parameters: options.Parameters = None,
    flash: options.Flash = None,
    ram: options.Ram = None,
) -> None:
    """Sign a file."""
    from motecrypt.keys import files, hash_signing, ntru, store
    from motecrypt.keys.base import Keys
    from motecrypt.keys.hash_files import HashKeys

    device = device_for(target, parameters, flash, ram, hash_name)
    source = key_source(key, slot)
    if out == files.STANDARD_STREAM:
        if sys.stdout.isatty():
            raise InputError("a signature is binary; give --out a file, or redirect the output")
    elif message is not None and files.same(message, out):
        raise InputError("--out is the file to be signed; give the signature its own")
    else:
        store.refuse_to_overwrite_key(out)
        if ntru.resembles_bare_public_key(store.start_of(out)):
            raise InputError(
                "--out may hold an NTRU key, which is never overwritten; choose another"
            )
    with output.progress("Signing"):
        if isinstance(source, Path):
            keys = store.load(source, device)
        else:
            private, device = private_key(source, device)
            keys = Keys(private.public, private)
        how = _signing(keys.public, scheme, raw, salt, epoch)
        hasher = _hasher(message, digest, device)
        named = key or Path(f"slot {slot}")
        if isinstance(keys, HashKeys):
            made = hash_signing.sign(named, keys, device, hasher, epoch, out)
        else:
            signature = store.private_key(named, keys).sign(device, hasher(b""), how)
    method = _method(keys.public, how, device)
    if isinstance(keys, HashKeys):
        hash_based.release(made, out, method)
        return
    if out == files.STANDARD_STREAM:
        sys.stdout.buffer.write(signature)
        return
    files.replace(out, signature)
    form = "" if how.scheme != "ecdsa" else ", raw" if raw else ", DER"
    output.say(f"Wrote {output.quoted(out)}: {method}{form}")


@commands.command()
def verify(
    pub: Annotated[Path, typer.Option("--pub", metavar="PUB", help="The signer's public key.")],
    sig: Annotated[Path, typer.Option("--sig", metavar="SIG", help="The signature's file.")],
    message: Message = None,
    digest: Digest = None,
    hash_name: options.Hash = "sha256",
    scheme: Scheme = None,
    raw: Raw = False,
    salt: Salt = None,
    identity: Annotated[
        str | None, typer.Option("--id", metavar="ID", help="The signer, under an authority's key.")
    ] = None,
    epoch: Epoch = None,
    state: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="For chains: the verifier's state; by default PUB.state."
        ),
    ] = None,
    target: options.Target = "host",
    parameters: options.Parameters = None,
    flash: options.Flash = None,
    ram: options.Ram = None,
) -> None:
    """Check a file's signature."""
    from motecrypt.keys import files, hash_signing, nodes, store
    from motecrypt.keys.hash_files import HashPublicKey

    device = device_for(target, parameters, flash, ram, hash_name)
    with output.progress("Verifying"):
        public = store.load(pub, device).public
        if isinstance(public, HashPublicKey):
            signature = hash_signing.read_signature(sig)
        else:
            with files.about(sig):
                signature = files.read(sig, store.FILE_LIMIT, "a signature")
        how = _signing(public, scheme, raw, salt, epoch)
        if state is not None and public.param_set.family != "chain":
            raise InputError("--state is for a key on one-way chains; leave it out")
        if identity is not None:
            if how.scheme != "blmq":
                raise InputError("--id is for an authority's key; leave it out")
            how = dataclasses.replace(how, identity=nodes.normalise(identity))
        method = _method(public, how, device)
        hasher = _hasher(message, digest, device)
        try:
            if isinstance(public, HashPublicKey):
                method += hash_signing.verify(pub, public, device, hasher, signature, epoch, state)
            else:
                public.verify(device, hasher(b""), signature, how)
        except RejectedError as error:
            remedy = _remedy(public, how)
            raise RejectedError(f"rejected ({method}): {error}\n{remedy}") from None
    output.line(f"Verified: {method}")


@commands.command()
def agree(
    peer: Annotated[
        str, typer.Option("--peer", metavar="PEER", help="The peer's public key, or its identity.")
    ],
    key: PrivateKeyFile = None,
    slot: Slot = None,
    context: Annotated[
        str, typer.Option(metavar="TEXT", help="For identities: what the secret is for.")
    ] = "",
    params: Annotated[
        str | None, typer.Option(metavar="SET", help="Refuse a key of another parameter set.")
    ] = None,
    target: options.Target = "host",
    parameters: options.Parameters = None,
    flash: options.Flash = None,
    ram: options.Ram = None,
) -> None:
    """Print the secret shared with a peer, in hex."""
    from motecrypt.keys import nodes, store
    from motecrypt.keys.identity import NodeKey
    from motecrypt.sw.catalog import params as param_sets

    device = device_for(target, parameters, flash, ram)
    with output.progress("Agreeing"):
        private, holder = private_key(key_source(key, slot), device)
        own = private.public.param_set
        if params is not None and (wanted := param_sets.get(params)) != own:
            raise InputError(
                f"the key is on {own.name}, and not on {wanted.name}; "
                "use a key that was made for it"
            )
        if isinstance(private, NodeKey):
            if peer.endswith(".key") and store.holds_a_key(Path(peer)):
                raise _peer_is_a_file(Path(peer), own.name, device)
            secret = private.agree_with(holder, nodes.normalise(peer), os.fsencode(context))
        elif context:
            raise InputError("ECDH gives a bare secret; --context is for a node's key")
        else:
            secret = private.agree(holder, store.load_public(Path(peer), device))
    output.line(secret.hex())


def key_source(key: Path | None, slot: int | None) -> Path | int:
    if key is not None and slot is None:
        return key
    if key is None and slot is not None:
        return slot
    raise InputError("give either --key with a file, or --slot with --target serial:PORT")


def private_key(source: Path | int, device: "Device") -> tuple["PrivateKey", "Device"]:
    """The key of a file or a slot, and the device on which to use it."""
    if isinstance(source, Path):
        from motecrypt.keys import store

        return store.load_private(source, device), device
    from motecrypt.keys import slots

    return slots.read(device, source)


def _peer_is_a_file(peer: Path, ours: str, device: "Device") -> InputError:
    from motecrypt.keys import store

    with contextlib.suppress(InputError):
        theirs = store.load(peer, device).public.param_set.name
        if theirs != ours:
            return InputError(
                f"--peer names a key on {theirs}, and this key is on {ours}; they do not mix"
            )
    return InputError("--peer names a key file; with a node's key, give the peer's identity")


def device_for(
    target: str,
    parameters: list[str] | None,
    flash: int | None,
    ram: int | None,
    hash_name: str = "sha256",
) -> "Device":
    from motecrypt.keys.base import Device

    return Device(*options.target_and_options(target, parameters, flash, ram, hash_name))


def _remedy(key: "AnyPublicKey", how: "Signing") -> str:
    if key.param_set.family == "lms":
        return "Check the key and the file."
    if key.param_set.family == "chain":
        return (
            "Check the key and the file. After lost messages give --epoch; a replay never passes."
        )
    choices = "--hash, --scheme" if len(key.schemes) > 1 else "--hash"
    choices += ", --id" * (how.identity is not None)
    return f"Check the key, {choices} and the file; a digest goes in --digest, not in FILE."


def _signing(
    key: "AnyPublicKey", scheme: str | None, raw: bool, salt: str | None, epoch: int | None
) -> "Signing":
    from motecrypt.keys.base import Signing

    if epoch is not None and key.param_set.family != "chain":
        raise InputError(f"{key.param_set.name} has no epochs; --epoch is for one-way chains")
    chosen = key.schemes[0] if scheme is None else scheme.lower()
    if chosen not in key.schemes:
        raise unknown_name(f"scheme for {key.param_set.name}", chosen, key.schemes)
    if salt is None:
        return Signing(chosen, raw)
    if chosen != "pss":
        raise InputError(f"{chosen} has no salt; --salt is for --scheme pss")
    if salt.lower() == "max":
        return Signing(chosen, raw, "max")
    if not re.fullmatch("[0-9]{1,4}", salt):
        raise InputError(f"--salt is a number of bytes, or max, and not {salt[:20]!r}")
    return Signing(chosen, raw, int(salt))


def _method(key: "AnyPublicKey", how: "Signing", device: "Device") -> str:
    """What a signature is made with, in words."""
    salt = "" if how.salt is None else f" and salt length {how.salt}"
    return f"{how.scheme} on {key.param_set.name} with {device.options.hash}{salt}"


def _hasher(message: Path | None, given: str | None, device: "Device") -> Callable[[bytes], bytes]:
    """What gives the digest of a prefix and the message. Only LMS has a prefix."""
    from motecrypt.keys import files, text

    name = device.options.hash
    if (message is None) == (given is None):
        raise InputError("give either a FILE or its --digest")

    def digest_after(prefix: bytes) -> bytes:
        if prefix and (message is None or name != "sha256"):
            raise InputError(
                "LMS hashes the FILE itself, with SHA-256; leave out --digest and --hash"
            )
        if message is not None:
            with files.about(message), files.open_input(message) as stream:
                return hashlib.file_digest(stream, lambda: hashlib.new(name, prefix)).digest()
        digest, size = text.from_hex("--digest", given or ""), hashlib.new(name).digest_size
        if len(digest) != size:
            raise InputError(
                f"--digest has {len(digest)} bytes, and {name} gives {size}; name its --hash"
            )
        return digest

    return digest_after


def _as_c(key: "AnyPublicKey") -> str:
    from motecrypt.keys import headers
    from motecrypt.keys.hash_files import HashPublicKey
    from motecrypt.keys.identity import AuthorityKey

    if isinstance(key, HashPublicKey):
        return headers.for_hash_based(key)
    if isinstance(key, AuthorityKey):
        arrays = headers.for_authority(key.points)
    else:
        arrays = headers.array("public_key", key.raw())
    return f"/* A public key for {key.param_set.c_symbol}. */\n#include <stdint.h>\n\n{arrays}"
