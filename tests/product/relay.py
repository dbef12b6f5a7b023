"""A bad network on loopback: it drops a tenth of the datagrams, delays them and reorders them.

It can also drop those above a size, and attack the rest. It keeps all that it has carried.
"""

import heapq
import itertools
import random
import select
import socket
import threading
import time

SEALED = 0xF3


class Relay(threading.Thread):
    def __init__(self, host_port, mtu=65536, attacks=False):
        super().__init__(daemon=True)
        self.mtu, self.attacks, self.carried = mtu, attacks, []
        self.host = ("127.0.0.1", host_port)
        self.front = self.open()
        self.port = self.front.getsockname()[1]
        self.clients = {}
        self.dropped = self.reordered = self.largest = 0
        self.down_until = 0
        self.running = True
        self.start()

    @staticmethod
    def open():
        opened = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        opened.bind(("127.0.0.1", 0))
        return opened

    def go_down(self, seconds):
        self.down_until = time.monotonic() + seconds

    def route(self, source, sender):
        if source is not self.front:
            return self.front, next(key for key, back in self.clients.items() if back is source)
        if sender not in self.clients:
            self.clients[sender] = self.open()
        return self.clients[sender], self.host

    def attack(self, data, chance):
        """The datagram with a bit changed, a forgery with its header, and an earlier datagram."""
        changed = bytearray(data)
        changed[chance.randrange(len(data))] ^= 1 << chance.randrange(8)
        forged = data[:3] + chance.randbytes(len(data) - 3)
        return [bytes(changed), forged, chance.choice(self.carried[-200:])]

    def run(self):
        chance, numbers, waiting, newest = random.Random(1), itertools.count(), [], -1
        while self.running:
            for source in select.select([self.front, *self.clients.values()], [], [], 0.003)[0]:
                data, sender = source.recvfrom(65536)
                self.largest = max(self.largest, len(data))
                self.carried.append(data)
                if self.attacks and data[0] == SEALED:
                    # These are sent at once, so they arrive before the true datagram.
                    through, to = self.route(source, sender)
                    for each in self.attack(data, chance):
                        through.sendto(each, to)
                if (chance.random() < 0.1 or time.monotonic() < self.down_until
                        or len(data) > self.mtu):
                    self.dropped += 1
                else:
                    due = time.monotonic() + chance.uniform(0.06, 0.14)
                    heapq.heappush(waiting, (due, next(numbers), data, *self.route(source, sender)))
            while waiting and waiting[0][0] <= time.monotonic():
                _, number, data, through, to = heapq.heappop(waiting)
                self.reordered += number < newest
                newest = max(newest, number)
                through.sendto(data, to)

    def close(self):
        self.running = False
        self.join()
        for each in [self.front, *self.clients.values()]:
            each.close()
