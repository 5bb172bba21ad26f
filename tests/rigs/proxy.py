"""Stands between a client and a loopback server, to drop or stall the connection."""

import select
import socket
import threading
from contextlib import contextmanager, suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer


class Proxy(ThreadingTCPServer):
    """While `stalled` nothing passes, and while `down` each connection is cut at once.

    After `pieces_left` more pieces, in either direction, the line is cut, and with `stays_down`
    it stays so.
    """

    daemon_threads = True

    def __init__(self, target_port):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.port = self.server_address[1]
        self.target_port = target_port
        self.stalled = self.down = False
        self.pieces_left, self.stays_down = -1, False
        self.bytes_to_client = 0
        self.clients = []

    def drop(self):
        for client in self.clients:
            with suppress(OSError):
                client.shutdown(socket.SHUT_RDWR)


class _Relay(BaseRequestHandler):
    def handle(self):
        proxy, client = self.server, self.request
        proxy.clients.append(client)
        with socket.create_connection(("127.0.0.1", proxy.target_port)) as far, suppress(OSError):
            for end in (client, far):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while not proxy.down:
                ready = select.select([client, far], [], [])[0][0]
                if not (data := ready.recv(65536)):
                    return
                proxy.pieces_left -= 1
                if proxy.pieces_left == -1:
                    proxy.down = proxy.stays_down
                    return
                if not proxy.stalled:
                    proxy.bytes_to_client += len(data) * (ready is far)
                    (client if ready is far else far).sendall(data)


@contextmanager
def serving(server):
    with server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
