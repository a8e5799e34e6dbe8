"""The laptop's addresses, from its own network cards. No other host is asked."""

import re
import socket
from ipaddress import IPv4Address

import psutil

from escoba.room.state.room_file import LOOPBACK

_VIRTUAL = re.compile(r"docker|veth|virbr|br-|vbox|vm|virtual|wsl|tun|tap|wg|vpn|ppp|zt|tail", re.I)
_HOTSPOTS = ("192.168.137.", "192.168.2.", "10.42.")  # that Windows, macOS and Linux make


def unlikeliness(address: str, card: str) -> tuple[bool, ...]:
    parsed = IPv4Address(address)
    return (
        parsed.is_loopback,
        parsed.is_link_local,
        bool(_VIRTUAL.search(card)),
        not parsed.is_private,
        not address.startswith(_HOTSPOTS),
        not re.match(r"wl|wi-?fi|en0", card, re.I),
    )


def laptop_addresses() -> dict[str, str]:
    """Each with its card's name: first the one that phones are likeliest to reach."""
    up = {card for card, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (each.address, card)
        for card, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if card in up and each.family == socket.AF_INET and not each.address.startswith("127.")
    ]
    return dict(sorted(found, key=lambda each: unlikeliness(*each))) | {LOOPBACK: ""}
