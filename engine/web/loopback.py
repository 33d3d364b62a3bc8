"""Whether a host is this machine."""

from ipaddress import ip_address


def is_loopback(host: str) -> bool:
    """By its spelling alone: any other name could resolve elsewhere the next time."""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
