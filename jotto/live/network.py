"""Ports and addresses: listening on one, finding this machine's, and reading a room's."""

import errno
import ipaddress
import re
import socket
import struct
import sys
import unicodedata
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from jotto.engine import InputError, JottoError
from jotto.english import quote

EVERYWHERE, LOOPBACK = "0.0.0.0", "127.0.0.1"
USUAL_PORT = 8123
BACKLOG, OPEN_FILES = 512, 4096
GET_ADDRESS = 0x8915 if sys.platform == "linux" else 0xC0206921  # SIOCGIFADDR
VIRTUAL = "docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "bridge", "tun", "utun", "wg"
LOCAL_DOMAINS = ".localhost", ".local", ".lan", ".home", ".home.arpa", ".internal"


def listen(bind: str, port: int | None) -> socket.socket:
    """Without a port, the usual one if that is free, and otherwise any."""
    if port is None:
        with suppress(JottoError):
            return listen(bind, USUAL_PORT)
    family = socket.AF_INET6 if ":" in bind else socket.AF_INET
    both = bind == "::" and socket.has_dualstack_ipv6()
    try:
        return socket.create_server(
            (bind, port or 0), family=family, backlog=BACKLOG, dualstack_ipv6=both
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
    """macOS starts a program with room for 256."""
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
    """The addresses at which others may find this machine, the likeliest first."""
    if not ipaddress.ip_address(bind).is_unspecified:
        return [bind]
    found = map(ipaddress.ip_address, dict.fromkeys(_of_interfaces() or _of_host_name()))
    useful = [str(each) for each in found if not (each.is_loopback or each.is_link_local)]
    return useful or [LOOPBACK]


def from_here(bind: str) -> str:
    if not ipaddress.ip_address(bind).is_unspecified:
        return bind
    return "::1" if ":" in bind else LOOPBACK


def room_url(address: str, port: int, code: str) -> str:
    return f"http://{f'[{address}]' if ':' in address else address}:{port}/{code}"


def is_local_name(name: str) -> bool:
    """False of a public name, which a stranger's site could have pointed at this machine."""
    name = name.lower().removesuffix(".")
    with suppress(ValueError):
        return bool(ipaddress.ip_address(name))
    return "." not in name or name.endswith(LOCAL_DOMAINS) or name == socket.gethostname().lower()


def _of_interfaces() -> list[str]:
    if sys.platform == "win32":
        return []
    import fcntl

    found, outward = [], _default_interfaces()
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
        names = [name for _, name in socket.if_nameindex()]
        for name in sorted(names, key=lambda name: (name.startswith(VIRTUAL), name not in outward)):
            with suppress(OSError):  # It has no address.
                answer = fcntl.ioctl(handle, GET_ADDRESS, struct.pack("256s", name.encode()))
                found.append(socket.inet_ntoa(answer[20:24]))
    return found


def _default_interfaces() -> set[str]:
    with suppress(OSError):
        routes = map(str.split, Path("/proc/net/route").read_text().splitlines())
        return {route[0] for route in routes if route[1:2] == ["00000000"]}
    return set()


def _of_host_name() -> list[str]:
    with suppress(OSError, UnicodeError):
        return socket.gethostbyname_ex(socket.gethostname())[2]
    return []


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
    """Case and spaces do not matter, and a space may stand for the slash before the room's code."""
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
