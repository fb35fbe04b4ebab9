"""On a laptop: a second listener, on the local network, with the students' routes and nothing else."""

import ipaddress
import os
import re
import socket
import threading
import time
from contextlib import suppress
from dataclasses import dataclass

import ifaddr
import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware

from qgen_core.errors import QGenError
from qgen_core.web import guards, students

ADDRESS_VARIABLE = "QGEN_ROOM_ADDRESS"
OPEN_SECONDS = 2 * 3600
# The same port each time, so that last week's links work on the same network.
_PORTS = range(8600, 8620)
_WATCH_SECONDS = 1.0
# A laptop that has slept may wake on another network with the same address.
_LONGEST_PAUSE_SECONDS = 60
_VIRTUAL = re.compile(
    r"docker|^br-|bridge|veth|virbr|vbox|virtual|vmnet|vmware|hyper-v|tun|tap|^wg|vpn|tailscale", re.I
)


@dataclass(frozen=True)
class Network:
    name: str
    address: str
    prefix: int


def networks() -> list[Network]:
    """This computer's own, the likeliest first. Nothing is sent to find them."""
    found = [
        Network(adapter.nice_name, each.ip, each.network_prefix)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and _is_offered(ipaddress.IPv4Address(each.ip))
    ]
    return sorted(
        found,
        key=lambda each: (bool(_VIRTUAL.search(each.name)), ipaddress.ip_address(each.address).is_global),
    )


def _is_offered(address: ipaddress.IPv4Address) -> bool:
    if chosen := os.environ.get(ADDRESS_VARIABLE):
        return str(address) == chosen.strip()
    return not (address.is_loopback or address.is_link_local)


class Room:
    """`address` is empty while it is closed, and `why_closed` then says whether it closed by itself."""

    def __init__(self) -> None:
        self.address = self.why_closed = ""
        self.closes_at = 0.0
        self._lock = threading.RLock()
        self._running: tuple[uvicorn.Server, threading.Thread] | None = None

    def open(self, network: Network) -> None:
        with self._lock:
            self.close()
            listener = _listen(network)
            checks = [Middleware(TrustedHostMiddleware, [network.address]), Middleware(guards.OwnPagesOnly)]
            app = Starlette(routes=[students.mounted()], middleware=checks)
            config = uvicorn.Config(
                app,
                log_config=None,
                access_log=False,
                proxy_headers=False,
                ws="none",
                timeout_graceful_shutdown=1,
            )
            server = uvicorn.Server(config)
            self.address = f"http://{network.address}:{listener.getsockname()[1]}"
            self.closes_at = time.time() + OPEN_SECONDS
            self._running = (
                server,
                threading.Thread(target=server.run, args=([listener],), name="room", daemon=True),
            )
            self._running[1].start()
            threading.Thread(target=self._watch, args=(server, network), daemon=True).start()

    def close(self, why: str = "") -> None:
        with self._lock:
            if self._running:
                server, thread = self._running
                while thread.is_alive() and not server.started:  # Before that, it would not close its socket.
                    time.sleep(0.01)
                server.should_exit = True
                thread.join()
            self._running, self.address, self.why_closed = None, "", why

    def _watch(self, server: uvicorn.Server, network: Network) -> None:
        looked_at = time.time()
        while not server.should_exit:
            time.sleep(_WATCH_SECONDS)
            reasons = {
                "two hours had passed": time.time() >= self.closes_at,
                "the network changed": network not in networks(),
                "this computer slept": time.time() - looked_at > _LONGEST_PAUSE_SECONDS,
            }
            looked_at = time.time()
            with self._lock:
                for reason, holds in reasons.items():
                    if holds and not server.should_exit:
                        self.close(f"The room was closed because {reason}.")


def _listen(network: Network) -> socket.socket:
    for port in _PORTS:
        with suppress(OSError):
            return socket.create_server((network.address, port), backlog=512)
    raise QGenError(
        f"QGen could not listen on {network.address}. Check the network connection, and try again."
    )


ROOM = Room()
