"""Ports and addresses: listening on one, finding this machine's, and reading a room's."""

import errno
import ipaddress
import re
import socket
import sys
import unicodedata
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import ifaddr

from jotto.engine import InputError, JottoError
from jotto.english import quote

EVERYWHERE = "0.0.0.0"
LOOPBACK = "127.0.0.1"
USUAL_PORT = 8123
BACKLOG = 512
OPEN_FILES = 4096
VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vboxnet|bridge|u?tun|tap|ppp|wg|zt|ipsec)"
    r"|vpn|virtual|vmware|hyper-v|tunnel|wireguard|tailscale|zerotier|anyconnect|pangp",
    re.IGNORECASE,
)
"""An adapter's name. Windows gives a description in its place."""
MOST_SOCKETS = 500 if sys.platform == "win32" else OPEN_FILES - 100
"""On Windows, a loop that is given more than 512 fails."""
LOCAL_DOMAINS = ".localhost", ".local", ".lan", ".home", ".home.arpa", ".internal"


class Listener(socket.socket):
    """A server's socket that hangs up on whoever would be one too many. They try again."""

    def __init__(self, bound: socket.socket) -> None:
        super().__init__(fileno=bound.detach())
        self._accepted: set[socket.socket] = set()

    def accept(self) -> tuple[socket.socket, Any]:
        caller, address = super().accept()
        if len(self._accepted) >= MOST_SOCKETS:
            self._accepted = {each for each in self._accepted if each.fileno() >= 0}
        if len(self._accepted) >= MOST_SOCKETS:
            caller.close()
            raise ConnectionAbortedError
        self._accepted.add(caller)
        return caller, address


def listen(bind: str, port: int | None) -> socket.socket:
    """Listen on a port. With none given, take the usual one if it is free, and otherwise any."""
    if port is None:
        with suppress(JottoError):
            return listen(bind, USUAL_PORT)
    family = socket.AF_INET6 if ":" in bind else socket.AF_INET
    both = bind == "::" and socket.has_dualstack_ipv6()
    try:
        place = bind, port or 0
        return Listener(
            socket.create_server(place, family=family, backlog=BACKLOG, dualstack_ipv6=both)
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise JottoError(
                f"Port {port} is in use by another program. Give another --port, or 0 for any."
            ) from None
        if error.errno == errno.EACCES:
            raise JottoError(f"Port {port} is not allowed. Give a --port above 1023.") from None
        raise _not_ours(bind) from None


def allow_many_connections() -> None:
    """Raise the limit on open files, since macOS starts a program with room for 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 < soft < OPEN_FILES:
            most = min(hard, OPEN_FILES) if hard > 0 else OPEN_FILES
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))


def read_bind(text: str) -> str:
    with suppress(ValueError):
        return str(ipaddress.ip_address(LOOPBACK if text == "localhost" else text.strip("[]")))
    raise _not_ours(text)


def _not_ours(bind: str) -> InputError:
    return InputError(
        f"{quote(bind)} is no address of this machine. "
        f"Leave out --bind to let the network join, or give {LOOPBACK} for this machine only."
    )


def reachable(bind: str) -> list[str]:
    """Return the addresses at which others may find this machine, the likeliest first."""
    if not ipaddress.ip_address(bind).is_unspecified:
        return [bind]
    found = [
        (_oddness(adapter.nice_name, ipaddress.IPv4Interface((ip.ip, ip.network_prefix))), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
    ]
    return list(dict.fromkeys(address for _, address in sorted(found))) or [LOOPBACK]


def _oddness(adapter: str, address: ipaddress.IPv4Interface) -> tuple[bool, ...]:
    """Return a key that sorts a home or school network before the others.

    A VPN's network holds only this machine, and a virtual one gives it the first address.
    """
    network = address.network
    is_virtual = bool(VIRTUAL.search(adapter)) or network.num_addresses <= 4
    first = network.network_address + 1 if network.num_addresses > 1 else network.network_address
    return is_virtual, address.ip == first, not address.is_private


def is_only_here(url: str) -> bool:
    """Say whether no other machine can reach an address."""
    address = urlsplit(url).hostname or ""
    return address.startswith("127.") or address == "::1"


def from_here(bind: str) -> str:
    """Return the address at which this machine can reach its own server."""
    if not ipaddress.ip_address(bind).is_unspecified:
        return bind
    return "::1" if ":" in bind else LOOPBACK


def room_url(address: str, port: int, code: str) -> str:
    return f"http://{f'[{address}]' if ':' in address else address}:{port}/{code}"


def is_local_name(name: str) -> bool:
    """Say whether a host name is local. A stranger could have pointed a public one here."""
    name = name.lower().removesuffix(".")
    with suppress(ValueError):
        return bool(ipaddress.ip_address(name))
    return "." not in name or name.endswith(LOCAL_DOMAINS) or name == socket.gethostname().lower()


EXAMPLE = "192.168.1.20:8123/KXQ7PM"
USUAL_PORTS = {"http": USUAL_PORT, "https": 443}
FORM = re.compile(
    r"(?:(?P<scheme>https?)://)?"
    r"(?P<host>\[[0-9a-f:.]{2,45}\]|[a-z0-9_-]{1,63}(?:\.[a-z0-9_-]{1,63}){0,9})"
    r"(?::(?P<port>[0-9]{1,5}))?"
    r"(?:[/ ]+(?P<room>[a-z0-9][a-z0-9 -]{0,63}))?/*"
)


class Address(NamedTuple):
    scheme: str
    machine: str
    """The host's name or number, with its port."""
    room: str

    def __str__(self) -> str:
        return f"{self.scheme}://{self.machine}/{self.room}"


def read_address(text: str) -> Address:
    """Read a room's address as a person types it.

    Case and spaces do not matter, and a space may stand for the slash before the room's code.
    """
    tidy = " ".join(unicodedata.normalize("NFKC", text).lower().split()).strip("<>\"'. ")
    found = FORM.fullmatch(re.sub(r" ?([.:/]) ?", r"\1", tidy))
    if not found or not 0 < int(found["port"] or 1) < 2**16:
        raise InputError(
            f"{quote(text)} is no address. Type the one on the host's screen, such as {EXAMPLE}."
        )
    scheme = found["scheme"] or "http"
    machine = f"{found['host']}:{found['port'] or USUAL_PORTS[scheme]}"
    if not found["room"]:
        raise InputError(
            f"{quote(text)} lacks the room's code. Type the whole address, such as {EXAMPLE}."
        )
    return Address(scheme, machine, found["room"].replace(" ", "").replace("-", "").upper())
