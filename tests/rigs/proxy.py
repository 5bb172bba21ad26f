"""Stands between a client and a loopback server, to drop, stall or delay connections."""

import heapq
import select
import socket
import threading
import time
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


class Relay(ThreadingTCPServer):
    """A distant link. All connections share its `rate`, in bytes a second each way.

    A new connection takes a round trip, as TCP's handshake does. While `is_cut`, new connections
    are refused, and those that were open fall silent for good, as after a change of network.
    """

    daemon_threads = True

    def __init__(self, target_port: int, round_trip: float = 0.2, rate: float = 100_000):
        super().__init__(("127.0.0.1", 0), _Delayed)
        self.port = self.server_address[1]
        self.target_port, self.round_trip, self.rate = target_port, round_trip, rate
        self.is_cut, self.era, self.most = False, 0, 100
        self.open = self.bytes_to_client = 0
        self._free_at, self._lock = {True: 0.0, False: 0.0}, threading.Lock()

    def cut(self):
        self.is_cut, self.era = True, self.era + 1

    def due(self, size, to_client):
        """When bytes that enter the link now come out of it."""
        with self._lock:
            self.bytes_to_client += size * to_client
            start = max(self._free_at[to_client], time.monotonic())
            self._free_at[to_client] = start + size / self.rate
            return self._free_at[to_client] + self.round_trip / 2

    @contextmanager
    def counting(self):
        with self._lock:
            self.open += 1
        try:
            yield
        finally:
            with self._lock:
                self.open -= 1


class _Delayed(BaseRequestHandler):
    def handle(self):
        relay, client, era = self.server, self.request, self.server.era
        if relay.is_cut or relay.open >= relay.most:
            return
        with relay.counting(), suppress(OSError):
            time.sleep(relay.round_trip)
            with socket.create_connection(("127.0.0.1", relay.target_port)) as far:
                for end in (client, far):
                    end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                self._pass_on(client, far, lambda: relay.era == era)

    def _pass_on(self, client, far, works):
        under_way = []
        while True:
            wait = max(0, under_way[0][0] - time.monotonic()) if under_way else None
            for end in select.select([client, far], [], [], wait)[0]:
                if not (data := end.recv(4096)):
                    return
                due = self.server.due(len(data), to_client=end is far)
                heapq.heappush(under_way, (due, end is far, data))
            while under_way and under_way[0][0] <= time.monotonic():
                _, to_client, data = heapq.heappop(under_way)
                if works():
                    (client if to_client else far).sendall(data)
