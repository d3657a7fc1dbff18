"""Places along the line, and records written in the frame of the right km.

A place is (s, d): metres along the right-hand track, and metres to the right of its driver.
"""

import math

UNITS = 200
CHUNK = 48  # metres, a whole number of every ground texture
KM = 100  # metres; OpenBVE turns a frame only at a multiple of this


def ahead(pose, distance):
    x, z, heading = pose
    return x + distance * math.sin(heading), z + distance * math.cos(heading), heading


def to_world(pose, x, z):
    px, pz, _ = ahead(pose, z)
    return px + x * math.cos(pose[2]), pz - x * math.sin(pose[2])


def to_local(pose, point):
    dx, dz, sin, cos = point[0] - pose[0], point[1] - pose[1], math.sin(pose[2]), math.cos(pose[2])
    return dx * cos - dz * sin, dx * sin + dz * cos


class Line:
    def __init__(self, curves):
        self.curves = curves  # (from, to, radius); a negative radius turns left
        
        self.legs = [(0, (0, 0, 0))]  # the train's odometer and pose after each turn
        self.records = []

    def pose(self, s):
        pose, done = (0, 0, 0), 0
        for start, end, radius in self.curves:
            if s > start:
                pose, done = ahead(pose, (start - done) * UNITS), min(s, end)
                turn = (done - start) / radius
                x, z = to_world(pose, radius * UNITS * (1 - math.cos(turn)), radius * UNITS * math.sin(turn))
                pose = x, z, pose[2] + turn
        return ahead(pose, (s - done) * UNITS)

    def km(self, s):
        return UNITS * (max(0, int(s // CHUNK) * CHUNK) // KM * KM)

    def frame(self, km):
        odometer, pose = [leg for leg in self.legs if leg[0] <= km][-1]
        return ahead(pose, km - odometer)

    def local(self, km, s, d, height=0):
        x, z = to_local(self.frame(km), to_world(self.pose(s), d * UNITS, 0))
        return round(x), round(400 - height * UNITS), round(z)

    def add(self, km, order, *words):
        self.records.append((km, order, " ".join(map(str, words))))

    def steer(self, end, corners, lane):
        """Takes the train round the polygon of `corners`, and corrects it on to `lane` at `end`."""
        places = [*corners, (end + 3, lane), (end + 503, lane)]
        kms = [int(s // KM) * KM * UNITS for s, _ in places[:-1]]
        for km in sorted(set(kms)):
            self.add(km + KM * UNITS, (3.5, 0), "'k", km + KM * UNITS, 0, 0, 0, 2000)
        for i, (km, here, following) in enumerate(zip(kms, places, places[1:])):
            frame = self.frame(km)
            point, aim = (self.local(km, *place)[::2] for place in (here, following))
            odometer, pose = self.legs[-1]
            run = to_local(pose, to_world(frame, *point))[1]
            odometer, pose = odometer + run, ahead(pose, run)
            heading = frame[2] + math.atan2(aim[0] - point[0], aim[1] - point[1])
            if i < len(corners):
                angle = round((heading - pose[2]) * 1e6)
                self.add(km, (4, point[1]), "'o", km, *point, angle)
                # OpenBVE turns the train only at the next marker.
                self.add(km, (4, point[1] + 1), "'o", km, point[0], point[1] + 1, 0)
                self.legs.append((odometer, (*pose[:2], pose[2] + angle / 1e6)))
            else:
                self.add(km, (4, point[1]), "'k", km, *point, *aim)
                self.legs.append((odometer, (*to_world(frame, *point), heading)))

    def comment(self, s, text):
        self.add(self.km(s), (-1, s), "//", text)

    def marker(self, s, tag, *values):
        km = self.km(s)
        x, _, z = self.local(km, s, 0)
        self.add(km, (3, z), tag, km, x, z, *values)

    def standing(self, s, d, height, tag, *values):
        km = self.km(s)
        corner = self.local(km, s, d, height)
        self.add(km, (2, -s), tag, km, *corner, *values)

    def polygon(self, tag, places, texture, texel, stretch=(1, 1), order=None):
        """Corners as (s, d, height): the bitmap's bottom left, top left, and so on round."""
        s = min(place[0] for place in places)
        km = self.km(s)
        a, b, c = points = [self.local(km, *place) for place in places[:3]]
        u, v = ([q - p for p, q in zip(a, other)] for other in (b, c))
        normal = [u[(i + 1) % 3] * v[(i + 2) % 3] - u[(i + 2) % 3] * v[(i + 1) % 3] for i in range(3)]
        eye = self.local(km, s - 20, -2, 2)
        if sum(n * (e - p) for n, e, p in zip(normal, eye, a)) > 0:
            places = places[::-1]
        points = [self.local(km, *place) for place in places]
        farthest = max(range(len(points)), key=lambda i: points[i][2])
        padded = [value for point in points + [(0, 0, 0)] * (7 - len(points)) for value in point]
        quality = [] if tag == "#t_p" else [16]
        order = order or (2, -max(place[0] for place in places))
        self.add(km, order, tag, km, len(points), *padded, 1, *stretch, texel, texture, *quality, 3 * farthest + 3)

    def pieces(self, start, end, curved):
        """A stretch cut at every chunk, and within curves every `curved` metres."""
        while start < end - 1e-6:
            step = curved if any(a <= start + 1e-6 < b for a, b, _ in self.curves) else CHUNK
            following = min(end, round((math.floor(start / step + 1e-6) + 1) * step, 6))
            yield start, following
            start = following

    def text(self):
        return [text for _, _, text in sorted(self.records, key=lambda record: record[:2])]
