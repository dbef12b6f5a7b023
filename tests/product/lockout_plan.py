"""What a trainee does in scenes/lockout.json, as one change to a hand for each step."""

import math

VALVE, LEVER, HINGE = (-0.62, 1.3, -0.77), (0.6, 1.57, -0.88), (-0.3, 1.5, -0.708)
REST = {"left": (-0.3, 1.0, -0.2), "right": (0.3, 1.2, -0.2)}


def between(start, end, count):
    return [tuple(a + (b - a) * index / count for a, b in zip(start, end))
            for index in range(count + 1)]


def drag(places, hand="right"):
    """Goes to the first place, grabs, goes through the others, and lets go."""
    return [{hand: {"position": places[0]}}, {}, {hand: {"squeeze": 1}}, {},
            *({hand: {"position": each}} for each in places[1:]), {}, {}, {},
            {hand: {"squeeze": 0}}, {}, {hand: {"position": REST[hand]}}]


def wait(steps):
    return [{}] * steps


def swing_door(start, end):
    def handle(degrees):
        cosine, sine = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        return (HINGE[0] + 0.54 * cosine - 0.04 * sine, HINGE[1],
                HINGE[2] + 0.54 * sine + 0.04 * cosine)

    return drag([handle(each) for each, in between([start], [end], 20)])


def turn_valve(start, end):
    return drag([(VALVE[0] + 0.12 * math.cos(math.radians(each)),
                  VALVE[1] + 0.12 * math.sin(math.radians(each)), VALVE[2] + 0.04)
                 for each in range(start, end + 1, 15)], "left")


def pull_lever():
    return drag([(LEVER[0], LEVER[1] + 0.13 * math.cos(math.radians(each)),
                  LEVER[2] + 0.13 * math.sin(math.radians(each))) for each in range(30, 151, 10)])


def pull_drawer():
    return drag(between((0.2, 0.95, -0.57), (0.2, 0.95, -0.29), 40))


def with_both(middle, **more):
    x, y, z = middle
    return {hand: {"position": (x + side * 0.17, y, z), **more}
            for hand, side in (("left", -1), ("right", 1))}


def lift_filter():
    way = between((0, 1.365, -0.87), (0, 1.4, -0.55), 20)
    return [with_both(way[0]), {}, with_both(way[0], squeeze=1), {}, *map(with_both, way)]


def put_filter_down():
    way = [*between((0, 1.4, -0.55), (0.67, 1.3, -0.6), 30),
           *between((0.67, 1.3, -0.6), (0.67, 1.15, -0.75), 15)]
    return [*map(with_both, way), {}, with_both(way[-1], squeeze=0), {},
            {hand: {"position": place} for hand, place in REST.items()}]


def hang_padlock():
    return drag([*between((0.2, 0.95, -0.44), (0.2, 1.3, -0.5), 15),
                 *between((0.2, 1.3, -0.5), (0.6, 1.38, -0.82), 20)])


def with_a_mistake():
    """Opens the door under pressure, shuts it, and then does the job."""
    return [*swing_door(0, 30), *swing_door(30, 0), *turn_valve(0, 1080), *pull_lever(),
            *swing_door(0, 100), *pull_drawer(), *lift_filter(), *put_filter_down(),
            *hang_padlock(), *wait(3)]
