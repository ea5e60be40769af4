"""The check that keeps a link from leading to this computer or to its own network."""

import socket
from collections.abc import Collection
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from pnp.findings import InputError
from pnp.links.link import Origin, fold_host

Endpoint = tuple[str, int]  # a numeric address, and a port

_UNICAST = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")
_MISSED = ip_network("192.0.0.0/24")  # which older Pythons count as global


def is_public(address: str) -> bool:
    """Whether a numeric address is on the internet, and so is any that it stands for."""
    found = ip_address(address)
    if isinstance(found, IPv6Address):
        translated = IPv4Address(found.packed[-4:]) if found in _NAT64 else None
        if inner := found.ipv4_mapped or found.sixtofour or translated:
            return is_public(str(inner))
        return found in _UNICAST and found.is_global and not found.teredo
    return found.is_global and not found.is_multicast and found not in _MISSED


def resolve(host: str, port: int) -> list[Endpoint]:
    found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    return list(dict.fromkeys((str(address[0]), port) for *_, address in found))


def _is_listed(host: str, hosts: Collection[str]) -> bool:
    for listed in hosts:
        with suppress(ValueError):
            if fold_host(listed) == host:
                return True
    return False


def find_endpoints(origin: Origin, hosts: Collection[str], typed: Origin | None) -> list[Endpoint]:
    """Give the addresses that may be connected to, so that no name is looked up a second time.

    The `hosts` that the user allowed, and the origin of a link that they `typed`, aren't checked.
    """
    if origin == typed or _is_listed(origin.host, hosts):
        return resolve(origin.host, origin.port)
    allow = f"if you trust it, put --allow-host {origin.host} straight after pnp in the command"
    if origin.scheme != "https":
        message = f"the link leads to {origin.host} by http, which others can alter; use https or, "
        raise InputError("unsafe-link", message + allow)
    public = [each for each in resolve(origin.host, origin.port) if is_public(each[0])]
    if not public:
        message = f"the link leads to {origin.host}, which is this computer or on its own network; "
        raise InputError("unsafe-link", message + allow)
    return public
