"""A throwaway CA, and a certificate from it for the loopback address."""

import ssl
from pathlib import Path

import trustme


class Certificates:
    def __init__(self, folder: Path, host: str = "127.0.0.1") -> None:
        authority = trustme.CA()
        self.ca_file = folder / "ca.pem"
        self.server_file = folder / "server.pem"
        authority.cert_pem.write_to_path(self.ca_file)
        authority.issue_cert(host).private_key_and_cert_chain_pem.write_to_path(self.server_file)

    def server_context(self) -> ssl.SSLContext:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self.server_file)
        return context

    def client_context(self) -> ssl.SSLContext:
        return ssl.create_default_context(cafile=self.ca_file)
