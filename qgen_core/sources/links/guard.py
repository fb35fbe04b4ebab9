"""Keeps a school's server from being sent to private addresses.

Every connection goes through a small SOCKS5 proxy, which looks the name up once, checks the addresses and
connects to one of those. So redirects, tracks and names that change their answer all meet the same check.
A proxy library would not serve. They are asyncio services that run beside a program, while this one lives in
a thread for one visit, and exists for the check between the look-up and the connection.
"""

import selectors
import socket
import socketserver
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

Policy = Callable[[IPv4Address | IPv6Address], bool]

_IDLE_SECONDS = 60
_NAT64 = ip_network("64:ff9b::/96")
_GLOBAL_UNICAST = ip_network("2000::/3")
# From RFC 1928.
_NO_AUTHENTICATION = b"\x05\x00"
_CONNECT = 1
_ADDRESS_LENGTHS = {1: 4, 4: 16}
_GRANTED, _NOT_ALLOWED, _UNREACHABLE = 0, 2, 4


def is_public(address: IPv4Address | IPv6Address) -> bool:
    if isinstance(address, IPv6Address):
        # An IPv6 address can be an IPv4 one in a wrapper.
        inner = (
            IPv4Address(address.packed[-4:])
            if address in _NAT64
            else address.ipv4_mapped or address.sixtofour
        )
        return is_public(inner) if inner else address in _GLOBAL_UNICAST and address.is_global
    return address.is_global and not address.is_multicast


class Guard(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, allows: Policy) -> None:
        super().__init__(("127.0.0.1", 0), _Tunnel)
        self.allows = allows
        self.has_refused = False
        self.url = f"socks5h://127.0.0.1:{self.server_address[1]}"


@contextmanager
def guarding(allows: Policy) -> Iterator[Guard]:
    with Guard(allows) as guard:
        threading.Thread(target=guard.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield guard
        finally:
            guard.shutdown()


class _Tunnel(socketserver.BaseRequestHandler):
    server: Guard

    def handle(self) -> None:
        with suppress(OSError, ValueError):  # either side may hang up at any moment
            host, port = self._destination()
            if site := self._connect(host, port):
                with site:
                    self._reply(_GRANTED)
                    _relay(self.request, site)

    def _destination(self) -> tuple[str, int]:
        _, methods = self._read(2)
        self._read(methods)
        self.request.sendall(_NO_AUTHENTICATION)
        _, command, _, kind = self._read(4)
        if command != _CONNECT:
            raise ValueError(command)
        if kind in _ADDRESS_LENGTHS:
            host = str(ip_address(self._read(_ADDRESS_LENGTHS[kind])))
        else:
            host = self._read(int.from_bytes(self._read(1))).decode()
        return host, int.from_bytes(self._read(2))

    def _connect(self, host: str, port: int) -> socket.socket | None:
        addresses = []
        with suppress(socket.gaierror):
            addresses = [
                str(found[4][0]) for found in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
            ]
        if not all(self.server.allows(ip_address(address)) for address in addresses):
            self.server.has_refused = True
            self._reply(_NOT_ALLOWED)
            return None
        for address in addresses:
            with suppress(OSError):
                return socket.create_connection((address, port), _IDLE_SECONDS)
        self._reply(_UNREACHABLE)
        return None

    def _read(self, count: int) -> bytes:
        data: bytes = self.request.recv(count, socket.MSG_WAITALL)
        return data

    def _reply(self, code: int) -> None:
        self.request.sendall(bytes([5, code, 0, 1]) + bytes(6))


def _relay(one: socket.socket, other: socket.socket) -> None:
    with selectors.DefaultSelector() as selector:
        selector.register(one, selectors.EVENT_READ, (one, other))
        selector.register(other, selectors.EVENT_READ, (other, one))
        while ready := selector.select(_IDLE_SECONDS):
            for key, _ in ready:
                source, target = key.data
                if not (data := source.recv(65536)):
                    return
                target.sendall(data)
