"""Who may come in, and how much they may ask. docs/room.md states these limits."""

import hashlib
import hmac
import time
from secrets import token_hex

from escoba.engine.typed import plain
from escoba.pages.serving.handlers import same
from escoba.room.state.live_class import LiveClass

MB = 1 << 20
PUPILS_MESSAGE, PUPILS_UPLOAD = 2 * MB, 1 * MB
PRESSES, PRESSES_A_SECOND = 40, 10  # for each device: at once, and from then on
GUESSES, GUESSES_A_SECOND = 10, 0.2  # wrong codes, for each address
TABS = 4  # for each device
SOCKETS_AN_ADDRESS = 120


class Bucket:
    """It holds `size` turns, and fills again at `rate` turns a second."""

    def __init__(self, size: int, rate: float) -> None:
        self.size, self.rate = size, rate
        self._turns, self._at = float(size), time.monotonic()

    def wait(self) -> float:
        """The seconds until there is a turn to take."""
        now = time.monotonic()
        self._turns, self._at = min(self.size, self._turns + (now - self._at) * self.rate), now
        return max(0, (1 - self._turns) / self.rate)

    def take(self) -> float:
        wait = self.wait()
        self._turns -= 1
        return wait


def short_digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:10]


def is_code(typed: str, live: LiveClass) -> bool:
    return same("".join(plain(typed[:40]).replace("-", "").split()), live.now.code)


def _signature(token: str, secret: str, live: LiveClass) -> str:
    return hmac.new(token.encode(), f"{live.now.code} {secret}".encode(), "sha256").hexdigest()


def new_pass(token: str, live: LiveClass) -> str:
    """A device's secret, and proof that it gave this class's code."""
    secret = token_hex(16)
    return f"{secret}.{_signature(token, secret, live)}"


def device_of(given: str, token: str, live: LiveClass) -> str | None:
    """None for a device that must give the code. One that holds a name outlasts a new code."""
    secret, _, signature = given.partition(".")
    device = hashlib.sha256(secret.encode(errors="replace")).hexdigest()
    admitted = device in live.now.on_device or (
        secret.isascii() and same(signature, _signature(token, secret, live))
    )
    return device if admitted else None
