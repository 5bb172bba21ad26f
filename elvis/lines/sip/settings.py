"""The operator's SIP options, checked."""

import contextlib
import os
import re
from functools import partial

from elvis.errors import ElvisError
from elvis.lines.address import Address, is_loopback
from elvis.lines.entrance import Entrance
from elvis.lines.sip.registration import SipAccount
from elvis.lines.sip.server import listening


def sip_entrance(address: str, ports: str, advertise: str | None, uri: str | None) -> Entrance:
    own, advertised = Address.parse(address), _advertised(advertise) if advertise else None
    login, password = os.environ.get("ELVIS_SIP_LOGIN"), os.environ.get("ELVIS_SIP_PASSWORD")
    account = SipAccount.parse(uri, login, password) if uri else None
    if account and is_loopback(own.host) and not is_loopback(account.host):
        raise ElvisError(f"{account.host} cannot be reached from loopback. Use --sip 0.0.0.0:5060.")
    listen = partial(listening, rtp_ports=_even(ports), advertised=advertised, account=account)
    return Entrance("SIP", own, listen, tuple(each.host for each in (advertised, account) if each))


def _even(ports: str) -> range:
    """Each call also takes the odd port above its own, for RTCP."""
    bounds = re.fullmatch(r"\s*(\d{1,5})\s*-\s*(\d{1,5})\s*", ports)
    first, last = map(int, bounds.groups()) if bounds else (0, 0)
    even = range(first + first % 2, last + 1, 2)
    if not even or first == 0 or last >= 2**16:
        raise ElvisError(f"'{ports}' is not a range of ports. Give one such as 20000-20999.")
    return even


def _advertised(text: str) -> Address:
    """Port 0 stands for the port that ELVIS listens on."""
    for form in (f"{text.strip()}:0", text):
        with contextlib.suppress(ElvisError):
            if not (text.strip().isdigit() or (address := Address.parse(form)).is_wildcard):
                return address
    raise ElvisError(
        f"--sip-advertise takes the router's public IP address, such as 203.0.113.7, not '{text}'."
    )
