"""Frames over a serial port, with its time-outs and the resending of damaged frames."""

import collections
import contextlib
import dataclasses
import errno
import os
import secrets
import time
from collections.abc import Iterator

import serial

from motecrypt.flow.errors import InputError, ToolError
from motecrypt.sim import frames
from motecrypt.sim.frames import Frame, Refusal, Tag

BAUD = 115_200
TIMEOUT_VARIABLE = "MOTECRYPT_TIMEOUT"

_DEFAULT_SECONDS, _LONGEST_SECONDS = 5.0, 86_400.0
# A token that has been heard may be silent for this many time-outs, in one step of a slow call.
_BUSY_FACTOR = 12
_ATTEMPTS = 4
_POLL_SECONDS = 0.05
# After damage, for the rest of it to pass. Longer than the pause that ends a cut frame.
_QUIET_SECONDS = 0.4
# Each stands for 250,000 cycles or more, so these are 10^11.
_MOST_KEEP_ALIVES = 400_000
_MOST_STRAY_BYTES = 1 << 17
_UNREAD = (Refusal.CORRUPT, Refusal.TOO_LONG)
_REMEDY = "check the port, and that `motecrypt bitstream --load` has programmed the board"


class LineError(ToolError):
    """The port is silent, has gone away, or carries nonsense."""


class Line:
    """One request at a time. The frames may hold secrets, so no message shows them."""

    def __init__(self, port: serial.Serial, name: str, seconds: float) -> None:
        self._port, self._name, self._seconds = port, name, seconds
        # At random, so that a late reply to an earlier command is not taken for ours.
        self._sequence = secrets.randbelow(0xFFFF)
        self._partial = b""
        self._whole: collections.deque[bytes] = collections.deque()
        self._heard_at = 0.0
        self._keep_alives = self._stray_bytes = 0

    def greet(self, request: Frame) -> Frame:
        """The first exchange, with what may be no token, or one that is still at work."""
        request = self._numbered(request)
        started = resend_at = time.monotonic()
        self._heard_at = started
        while (now := time.monotonic()) - started < self._seconds * self._patience():
            if now >= resend_at and (resend_at == started or self._is_quiet(self._seconds / 4)):
                self._write(b"\0" + frames.encode(request))
                resend_at = now + self._seconds / 4
            reply = self._next_frame()
            if isinstance(reply, Frame) and _answers(reply, request):
                return reply
        if self._stray_bytes:
            raise LineError(f"{self._name} sends data, but not a token's replies; {_REMEDY}")
        if self._keep_alives:
            raise LineError(
                f"{self._name} is still busy after {now - started:.0f} s, perhaps with an earlier "
                "command; wait for it, or reset the board"
            )
        raise LineError(
            f"{self._name} timed out, with no answer in {self._seconds:g} s; {_REMEDY}. "
            f"{TIMEOUT_VARIABLE} sets the seconds to wait"
        )

    def exchange(self, request: Frame) -> Frame:
        """The reply. A request may be served twice, if its first reply is damaged."""
        request = self._numbered(request)
        for _ in range(_ATTEMPTS):
            self._write(frames.encode(request))
            if reply := self._await_reply(request):
                return reply
        raise LineError(f"{self._name} damaged a frame {_ATTEMPTS} times; check the cable")

    def _patience(self) -> int:
        """A token at work sends zeros, and at the end one frame. Other devices send more."""
        is_busy = self._keep_alives > self._stray_bytes // 4
        return _BUSY_FACTOR if is_busy else 1

    def _numbered(self, request: Frame) -> Frame:
        self._sequence = self._sequence % 0xFFFF + 1
        self._keep_alives = self._stray_bytes = 0
        return dataclasses.replace(request, sequence=self._sequence)

    def _await_reply(self, request: Frame) -> Frame | None:
        """None if the request or its reply was damaged."""
        limit = self._seconds * _BUSY_FACTOR
        self._heard_at = time.monotonic()
        damaged = False
        while not (damaged and self._is_quiet(_QUIET_SECONDS)):
            reply = self._next_frame()
            if isinstance(reply, Frame):
                if _answers(reply, request):
                    return reply
                damaged |= reply.sequence == 0 and reply.number(Tag.REFUSAL) in _UNREAD
            elif reply is not None or (self._partial and self._is_quiet(self._seconds)):
                damaged, self._partial = True, b"" if reply is None else self._partial
            if self._is_quiet(limit):
                raise LineError(
                    f"{self._name} timed out: it was silent for {limit:g} s during a request; "
                    f"reset the board, or if it is only slow, raise {TIMEOUT_VARIABLE}"
                )
            if self._keep_alives > _MOST_KEEP_ALIVES or self._stray_bytes > _MOST_STRAY_BYTES:
                raise LineError(f"{self._name} keeps sending, but never replies; reset the board")
        return None

    def _is_quiet(self, seconds: float) -> bool:
        return not self._whole and time.monotonic() - self._heard_at > seconds

    def _next_frame(self) -> Frame | frames.FrameError | None:
        """None if no frame ends within a moment."""
        if not self._whole:
            self._read()
        if not self._whole:
            return None
        try:
            (frame,) = frames.decode(self._whole.popleft() + b"\0")
        except frames.FrameError as error:
            return error
        return frame

    def _read(self) -> None:
        with self._failures():
            data = self._port.read(max(self._port.in_waiting, 1))
        if data:
            self._heard_at = time.monotonic()
        *ended, rest = (self._partial + data).split(b"\0")
        self._partial = rest[-_MOST_STRAY_BYTES:]
        self._whole.extend(filter(None, ended))
        self._keep_alives += ended.count(b"")
        self._stray_bytes += len(data) - data.count(0)

    def _write(self, data: bytes) -> None:
        with self._failures():
            self._port.write(data)

    @contextlib.contextmanager
    def _failures(self) -> Iterator[None]:
        try:
            yield
        except serial.SerialTimeoutException:
            raise LineError(f"{self._name} timed out, and takes no data; {_REMEDY}") from None
        except OSError:
            raise LineError(f"{self._name} has gone away; reconnect the board") from None


def _answers(reply: Frame, request: Frame) -> bool:
    """An echo has the same numbers, but neither a status nor a refusal."""
    numbers = [(frame.sequence, frame.operation, frame.param_set) for frame in (reply, request)]
    return numbers[0] == numbers[1] and bool({Tag.STATUS, Tag.REFUSAL} & reply.fields.keys())


@contextlib.contextmanager
def opened(path: str) -> Iterator[Line]:
    """Holds the port's lock, and waits for another command that has it."""
    seconds = _timeout()
    with _open(path, seconds) as port:
        yield Line(port, f"serial:{path}", seconds)


def _timeout() -> float:
    text = os.environ.get(TIMEOUT_VARIABLE, "").strip()
    with contextlib.suppress(ValueError):
        if 0 < (seconds := float(text or _DEFAULT_SECONDS)) <= _LONGEST_SECONDS:
            return seconds
    raise InputError(f"{TIMEOUT_VARIABLE} is {text[:20]!r}; give a number of seconds, such as 20")


def _open(path: str, seconds: float) -> serial.Serial:
    limit = seconds * _BUSY_FACTOR
    deadline = time.monotonic() + limit
    while True:
        try:
            return serial.Serial(
                path, BAUD, timeout=_POLL_SECONDS, write_timeout=limit, exclusive=True
            )
        except OSError as error:
            if error.errno != errno.EWOULDBLOCK or time.monotonic() > deadline:
                raise InputError(f"cannot open serial:{path}: {_cause(error.errno)}") from None
        time.sleep(_POLL_SECONDS)


def _cause(number: int | None) -> str:
    if number == errno.ENOENT:
        return "there is no such port; plug in the board, or start `motecrypt simulate`"
    if number == errno.EACCES:
        return "permission is denied; join the port's group, which is usually dialout"
    if number in (errno.EWOULDBLOCK, errno.EBUSY):
        return "another program is using it; close that one, or wait for it"
    if number in (None, errno.EISDIR, errno.ENOTTY):
        return "it is not a serial port; give one such as /dev/ttyUSB1"
    return os.strerror(number or 0)
