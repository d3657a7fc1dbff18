#!/usr/bin/env python3
"""A careful driver. It runs in lock-step; docs/drivers.md has the protocol.

    mechanik replay testdata/demo --driver "python3 testdata/programs/driver.py"
"""

import math
import sys

BRAKING = 0.4  # m/s² to plan with, which leaves the EN57 a good reserve
DELAY = 3.0  # seconds until the brake bites
MARGIN = 20.0  # metres to keep in hand


def allowed(metres, final, speed):
    """The speed from which the train can slow to `final` within `metres`. Speeds are in m/s."""
    room = metres - MARGIN - speed * DELAY
    return math.sqrt(final**2 + 2 * BRAKING * max(room, 0))


def decide(speed, limit, wall, ahead):
    """The controller's position, and the share of the full brake."""

    def distance(kind):
        return ahead.get(kind, (math.inf, 0))[0]

    targets = [ahead[kind] for kind in ("limit", "signal") if kind in ahead]
    if wall < distance("end") or distance("stop-end") == wall:  # The bare end needs no stop.
        targets.append((wall, 0))
    safe = min([allowed(metres, kmh / 3.6 * 0.95, speed) for metres, kmh in targets] + [limit / 3.6 - 0.2])

    if speed > safe or safe == 0:
        return 0, min(0.4 + (speed - safe) / 2, 1)
    no_current = distance("neutral-start") < 10 or distance("neutral-end") < distance("neutral-start")
    waits = speed == 0 and wall < 100  # Creeping up to a red would start its wait again.
    return (0 if no_current or waits or speed > safe - 1 else 6), 0


def main():
    print("RobotOption 100 1\nName Careful\nColour ffcc00 0044aa", flush=True)
    ahead, has_whistled = {}, False
    for line in sys.stdin:
        keyword, *words = line.split()
        if keyword == "Radar":
            wall, ahead = float(words[0]), {}
        elif keyword == "Info":
            speed = float(words[1])
        elif keyword == "Cab":
            limit, alarm = float(words[0]), words[3] == "1"
        elif keyword == "Ahead":
            ahead[words[0]] = float(words[1]), float(words[2])
        elif keyword == "Energy":  # The last line of a tick.
            must_whistle = "horn-end" in ahead and ahead["horn-end"] < ahead.get("horn-start", (math.inf,))
            if must_whistle and not has_whistled:
                print("Horn")
            has_whistled = must_whistle
            if alarm:
                print("Acknowledge")
            power, brake = decide(speed, limit, wall, ahead)
            print(f"Power {power}\nBrake {brake}\nDone", flush=True)
        elif keyword == "ExitRobot":
            break


if __name__ == "__main__":
    main()
