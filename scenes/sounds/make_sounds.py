#!/usr/bin/env python3
"""Writes the samples' sounds beside itself. The same script always gives the same files."""

import math
import random
import struct
import wave
from collections.abc import Callable
from pathlib import Path

RATE = 22050
Signal = Callable[[float], float]


def write(name: str, seconds: float, signal: Signal, peak: float = 0.7) -> None:
    samples = [signal(index / RATE) for index in range(round(seconds * RATE))]
    scale = peak * 32767 / max(abs(sample) for sample in samples)
    with wave.open(str(Path(__file__).with_name(name + ".wav")), "wb") as file:
        file.setparams((1, 2, RATE, len(samples), "NONE", ""))
        file.writeframes(struct.pack(f"<{len(samples)}h", *(round(s * scale) for s in samples)))


def tone(hertz: float, time: float) -> float:
    return math.sin(2 * math.pi * hertz * time)


def glide(start: float, end: float, seconds: float, time: float) -> float:
    """A tone whose pitch goes from one frequency toward another, most of the way in that time."""
    turns = end * time + (start - end) * seconds * (1 - math.exp(-time / seconds))
    return math.sin(2 * math.pi * turns)


def decay(seconds: float, time: float) -> float:
    return math.exp(-time / seconds) if time >= 0 else 0


def noise(dullness: float) -> Callable[[], float]:
    """Gives one sample after another. From 0, a hiss, it grows duller toward 1."""
    dice = random.Random(7)
    level = 0.0

    def next_sample() -> float:
        nonlocal level
        level = dullness * level + math.sqrt(1 - dullness**2) * dice.uniform(-1, 1)
        return level

    return next_sample


def notes(pitches: list[float], gap: float, ring: float, time: float) -> float:
    """Plucks each pitch in turn."""
    starts = ((hertz, time - index * gap) for index, hertz in enumerate(pitches))
    return sum((tone(hertz, age) + tone(2 * hertz, age) / 3) * decay(ring, age)
               * min(age / 0.004, 1) for hertz, age in starts if age > 0)


BAR = [110, 110, 164.8, 110, 130.8, 110, 196, 164.8]
TUNE = BAR + [hertz * 8 / 9 for hertz in BAR]
hiss, rumble, tick = noise(0.2), noise(0.93), noise(0.5)

write("shot", 0.16, lambda t: glide(1500, 250, 0.04, t) * decay(0.035, t))
write("hit", 0.1, lambda t: (hiss() + tone(1900, t) / 2) * decay(0.018, t))
write("blast", 0.7, lambda t: (rumble() + glide(150, 45, 0.08, t)) * decay(0.13, t))
write("hurt", 0.35, lambda t: math.tanh(4 * glide(240, 80, 0.12, t)) * decay(0.08, t))
write("lost", 1.6, lambda t: notes([392, 329.6, 261.6, 196], 0.22, 0.2, t))
# The end of the tune rings on into its beginning, so the loop has no seam.
write("music", 4, lambda t: notes(TUNE + TUNE, 0.25, 0.12, t + 4))
write("click", 0.09, lambda t: tick() * decay(0.002, t) + tone(2300, t) * decay(0.004, t)
      + notes([0, 950], 0.022, 0.008, t))
write("chime", 1.2, lambda t: notes([523.3, 659.3, 784], 0.12, 0.2, t))
steam = noise(0.35)
write("steam", 1, lambda _: steam(), peak=0.5)
