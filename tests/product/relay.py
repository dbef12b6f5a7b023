"""A bad network on loopback: it drops a tenth of the datagrams, delays them and reorders them."""

import heapq
import itertools
import random
import select
import socket
import threading
import time


class Relay(threading.Thread):
    def __init__(self, host_port):
        super().__init__(daemon=True)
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

    def run(self):
        chance, numbers, waiting, newest = random.Random(1), itertools.count(), [], -1
        while self.running:
            for source in select.select([self.front, *self.clients.values()], [], [], 0.003)[0]:
                data, sender = source.recvfrom(65536)
                self.largest = max(self.largest, len(data))
                if chance.random() < 0.1 or time.monotonic() < self.down_until:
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
