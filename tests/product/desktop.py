"""A program's real window, through xdotool and xwd. It waits for states, and never for times."""

import struct
import subprocess
import time

PATIENCE = 120


def xdotool(*words):
    return subprocess.run(["xdotool", *map(str, words)], capture_output=True, text=True).stdout


class Program:
    def __init__(self, test, command, title):
        self.test = test
        self.process = subprocess.Popen(command, cwd=test.folder, env=test.env)
        test.addCleanup(self.crash)
        self.window = self.wait_for("the window", lambda: xdotool(
            "search", "--all", "--onlyvisible", "--pid", self.process.pid, "--name", title).strip())
        xdotool("windowfocus", "--sync", self.window)

    def crash(self):
        self.process.kill()
        self.process.wait()

    def wait_for(self, what, found):
        give_up = time.monotonic() + PATIENCE
        while not (result := found()):
            self.test.assertIsNone(self.process.poll(), f"it ended before {what}")
            self.test.assertLess(time.monotonic(), give_up, f"waited in vain for {what}")
            time.sleep(0.05)
        return result

    def wait_for_end(self):
        self.test.assertEqual(self.process.wait(PATIENCE), 0)

    def keys(self, *keys):
        xdotool("key", *keys)

    def pixels(self, color):
        """Where the window has that colour."""
        dump = subprocess.run(["xwd", "-silent", "-id", self.window], capture_output=True).stdout
        header = struct.unpack(">25I", dump[:100])
        picture, row = dump[header[0] + 12 * header[19]:], header[12]
        found, start = [], 0
        while (place := picture.find(bytes(reversed(color)), start)) >= 0:
            start = place + 1
            if place % 4 == 0:
                found.append((place % row // 4, place // row))
        return found
