"""This machine's addresses, read from its network adapters. Nothing is sent anywhere."""

import re
import socket
from ipaddress import IPv4Address, IPv4Network

import ifaddr
from django.http.request import split_domain_port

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
