"""This machine's addresses, read from its network adapters. Nothing is sent anywhere."""

import re
import socket
from ipaddress import IPv4Address, IPv4Network, ip_address
from typing import TextIO

import ifaddr
from django.http.request import split_domain_port

DEFAULT_PORT = 8000
# In the order in which home routers use them.
_HOME_RANGES = [IPv4Network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
# Adapters of containers, virtual machines and VPNs, which a phone in the room cannot reach.
_VIRTUAL = re.compile(
    r"^(br-|bridge|docker|lx[cd]|podman|tailscale|u?tun|tap|vboxnet|veth|virbr|vmnet|wg|zt)"
    r"|virtual|vpn",
    re.IGNORECASE,
)


def network_addresses() -> list[str]:
    """The IPv4 addresses that other devices might reach, the likeliest first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        for address in (IPv4Address(each.ip) for each in adapter.ips if each.is_IPv4):
            if not (address.is_loopback or address.is_link_local):
                unlike_home = [address not in each for each in _HOME_RANGES]
                ranked.append((bool(_VIRTUAL.search(adapter.nice_name)), unlike_home, address))
    return [str(address) for *_rank, address in sorted(ranked)]


def machine_names() -> list[str]:
    name = split_domain_port(socket.gethostname())[0]
    return [name, f"{name.partition('.')[0]}.local"] if name else []


def own_names(host: str | None, bound: str) -> list[str]:
    """What a browser may call a server that listens on `bound`, the one to print first."""
    if ip_address(bound).is_unspecified:
        return [*(network_addresses() or ["localhost"]), *machine_names()]
    return [f"[{name}]" if ":" in name else name for name in (host or bound, bound)]


def print_qr_code(url: str, out: TextIO) -> None:
    import segno  # Not above: every worker process loads this module.

    # Half blocks need Unicode; without it the code is drawn in colours.
    segno.make_qr(url).terminal(out, compact=(out.encoding or "").lower() == "utf-8", border=2)
