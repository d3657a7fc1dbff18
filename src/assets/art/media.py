"""The bitmaps and sounds that ship and that the demo uses too, drawn and synthesized from nothing."""

import math
import random
import struct
import wave


class Picture:
    """Pixels are (r, g, b), or None where they are transparent."""

    def __init__(self, width, height, paint=lambda x, y: None):
        self.width, self.height = width, height
        self.rows = [[paint(x, y) for x in range(width)] for y in range(height)]

    def put(self, x, y, colour):
        if 0 <= x < self.width and 0 <= y < self.height:
            self.rows[int(y)][int(x)] = colour

    def box(self, left, top, right, bottom, colour):
        for y in range(top, bottom):
            for x in range(left, right):
                self.put(x, y, colour)
        return self

    def disc(self, cx, cy, radius, colour):
        for y in range(int(cy - radius), int(cy + radius) + 1):
            for x in range(int(cx - radius), int(cx + radius) + 1):
                if math.hypot(x + 0.5 - cx, y + 0.5 - cy) < radius:
                    self.put(x, y, colour(x, y) if callable(colour) else colour)
        return self

    def line(self, x0, y0, x1, y1, colour):
        steps = max(abs(x1 - x0), abs(y1 - y0))
        for i in range(steps + 1):
            self.put(round(x0 + (x1 - x0) * i / steps), round(y0 + (y1 - y0) * i / steps), colour)
        return self

    def text(self, cx, top, text, colour, size=1):
        left = cx - (6 * len(text) - 1) * size // 2
        for i, letter in enumerate(text):
            for y, row in enumerate(LETTERS[letter].split()):
                for x in (x for x in range(5) if int(row, 32) >> (4 - x) & 1):
                    at = left + (6 * i + x) * size
                    self.box(at, top + y * size, at + size, top + (y + 1) * size, colour)
        return self

    def save(self, path):
        """As an uncompressed 8-bit BMP whose index 0 is the transparent one."""
        for step in range(1, 64):
            def snap(c):
                return c and tuple(max(0, min(255, round(v / step) * step)) for v in c)
            palette = [None] + sorted({snap(c) for row in self.rows for c in row if c})
            if len(palette) <= 256:
                break
        index = {colour: i for i, colour in enumerate(palette)}
        pixels = bytes(index[snap(c)] for row in reversed(self.rows) for c in row)
        table = b"".join(bytes([*reversed(c or (0, 0, 0)), 0]) for c in palette).ljust(1024, b"\0")
        header = struct.pack("<2sI4xIIiiHHI20x", b"BM", 1078 + len(pixels), 1078, 40, self.width, self.height, 1, 8, 0)
        path.write_bytes(header + table + pixels)


# Rows of five dots, as base-32 digits.
LETTERS = {
    "A": "e h h v h h h", "B": "u h h u h h u", "I": "e 4 4 4 4 4 e", "K": "h i k o k i h",
    "L": "g g g g g g v", "N": "h p l j h h h", "O": "e h h h h h e", "P": "u h h u g g g",
    "R": "u h h u k i h", "S": "f g g e 1 1 u", "W": "h h h l l r h", "Y": "h h a 4 4 4 4",
    "Z": "v 1 2 4 8 g v", "9": "e h h f 1 2 c",
}
WHITE, BLACK, STEEL, RED = (236, 236, 230), (22, 22, 26), (118, 126, 128), (196, 44, 40)
dice = random.Random(1997)


def shade(colour, factor):
    return tuple(v * factor for v in colour)


def mix(a, b, share):
    share = max(0, min(1, share))
    return tuple(p + (q - p) * share for p, q in zip(a, b))


def grain(colour, amount):
    return shade(colour, 1 + dice.uniform(-amount, amount))


def noise(across, down):
    """Smooth noise from 0 to 1 that repeats, as a function of (u, v) from 0 to 1."""
    grid = [[dice.random() for _ in range(across)] for _ in range(down)]

    def at(u, v):
        x, y = u * across, v * down
        s, t = ((f % 1) ** 2 * (3 - 2 * (f % 1)) for f in (x, y))
        a, b, c, d = (grid[(int(y) + j) % down][(int(x) + i) % across] for j in (0, 1) for i in (0, 1))
        return (a + (b - a) * s) * (1 - t) + (c + (d - c) * s) * t
    return at


def ground(a, b, rows=0.0):
    patches = noise(4, 4)
    return Picture(64, 64, lambda x, y: grain(shade(mix(a, b, patches(x / 64, y / 64)), 1 - rows * (x % 8 < 3)), 0.045))


def track(bare):
    def paint(x, y):
        off = abs(x - 63.5)
        if 23 < off < 26:
            return (206, 208, 212) if off < 25 else (84, 62, 50)
        if bare:
            return (84, 62, 50) if 22 < off < 27 else None
        if off < 43 and y % 21.34 < 8:
            return (70, 56, 48) if 20 < off < 29 else grain((104, 86, 70), 0.06)
        return grain(mix((122, 108, 94), (138, 132, 122), off / 50), 0.11)
    return Picture(128, 64, paint)


def broadleaf(picture, cx, height, spread, leaf, bark=(82, 64, 48), wrap=False):
    foot = picture.height
    picture.box(int(cx - spread / 14) - 1, int(foot - height / 2), int(cx + spread / 14) + 1, foot, bark)
    for _ in range(90):
        angle, reach = dice.uniform(0, math.tau), math.sqrt(dice.random())
        dx, dy = math.cos(angle) * reach, math.sin(angle) * reach
        light = 0.92 - 0.2 * dy - 0.14 * dx + dice.uniform(-0.1, 0.1)
        radius = dice.uniform(0.14, 0.22) * spread
        for shift in (-picture.width, 0, picture.width) if wrap else (0,):
            picture.disc(cx + shift + dx * spread * 0.78, foot - height * (0.58 - 0.32 * dy), radius,
                         lambda x, y: grain(shade(leaf, light), 0.13))
    return picture


def spruce(picture, cx, height, spread, needle):
    top = picture.height - height
    picture.box(int(cx) - 1, int(top + height / 2), int(cx) + 2, picture.height, (70, 52, 40))
    for y in range(int(height * 0.9)):
        tier = y % 9 / 9
        half = spread * y / height * (0.7 + 0.35 * tier) + dice.uniform(0, 1.6)
        for x in range(-int(half), int(half) + 1):
            picture.put((cx + x) % picture.width, top + y, grain(shade(needle, 1.12 - 0.3 * tier - 0.16 * x / (half + 1)), 0.13))
    return picture


def forest(haze):
    picture = Picture(256, 128, lambda x, y: grain((26, 44, 28), 0.15) if y > 62 else None)
    for i in range(26):
        cx, light = dice.uniform(0, 256), 0.7 + 0.3 * i / 26
        if i % 3:
            spruce(picture, cx, dice.uniform(88, 126), 24, shade((48, 92, 56), light))
        else:
            broadleaf(picture, cx, dice.uniform(76, 104), 27, shade((78, 120, 52), light), wrap=True)
    picture.rows = [[c and mix(c, (150, 176, 188), haze) for c in row] for row in picture.rows]
    return picture


def wall(colour, windows):
    picture = Picture(64, 128, lambda x, y: grain(colour if y < 118 else (124, 118, 110), 0.025))
    picture.box(0, 62, 64, 64, shade(colour, 1.12)).box(0, 0, 64, 4, shade(colour, 0.6))
    for top in (20, 78) if windows else ():
        picture.box(20, top, 44, top + 28, WHITE).box(22, top + 2, 42, top + 26, (62, 86, 110))
        picture.box(31, top, 33, top + 28, WHITE).box(20, top + 9, 44, top + 10, WHITE)
    return picture


def mast():
    picture = Picture(128, 256).box(119, 6, 126, 256, STEEL).box(124, 6, 126, 256, shade(STEEL, 0.7))
    for down in (0, 1):
        picture.line(119, 18 + down, 14, 24 + down, (70, 74, 78)).line(119, 78 + down, 16, 26 + down, (70, 74, 78))
        picture.line(84, 60 + down, 14, 68 + down, (70, 74, 78))
    return picture.box(106, 16, 113, 22, (120, 70, 50)).box(106, 70, 113, 76, (120, 70, 50)).box(116, 246, 128, 256, (160, 158, 150))


def mirrored(picture):
    return Picture(picture.width, picture.height, lambda x, y: picture.rows[y][-1 - x])


def sign():
    return Picture(32, 128).box(15, 20, 17, 128, STEEL)


def triangle(point_up):
    picture = sign()
    for y in range(28):
        half, row = round(y * 0.55) + 1, y + 2 if point_up else 29 - y
        picture.box(16 - half, row, 16 + half, row + 1, BLACK)
        picture.box(18 - half, row, 14 + half, row + 1, WHITE if y < 26 else BLACK)
    return picture


def diamond(bars):
    picture = sign()
    for y in range(32):
        half = 16 - abs(y - 16)
        picture.box(16 - half, y, 16 + half, y + 1, (36, 84, 180))
    for bar in bars:
        picture.box(*bar, WHITE)
    return picture


def person(coat):
    picture = Picture(32, 64).box(12, 40, 15, 64, (44, 46, 60)).box(17, 40, 20, 64, (44, 46, 60))
    picture.box(9, 12, 23, 38, shade(coat, 0.8)).box(11, 11, 21, 43, coat)
    return picture.disc(16, 5, 5, (70, 48, 34)).disc(16, 7, 4, (226, 180, 150))


def signal(upper, lower, bar):
    green, orange, red, unlit = (40, 255, 130), (255, 176, 24), (255, 36, 36), (40, 42, 46)
    picture = Picture(32, 128).box(11, 120, 21, 128, (150, 148, 140))
    for band in range(6):
        picture.box(14, 50 + 12 * band, 18, 62 + 12 * band - 2 * (band == 5), WHITE if band % 2 else RED)
    for radius, colour in ((11, WHITE), (10, BLACK)):
        picture.disc(16, 11, radius, colour).disc(16, 44, radius, colour).box(16 - radius, 11, 16 + radius, 44, colour)
    for y, colour, lit in ((9, green, upper == "g"), (21, orange, upper == "o"), (33, red, upper == "r"), (45, orange, lower)):
        picture.disc(16, y, 5.3, colour if lit else unlit)
        if lit:
            picture.disc(16, y, 2, mix(colour, WHITE, 0.6))
    return picture.box(5, 56, 27, 64, BLACK).box(7, 58, 25, 62, {"g": green, "o": orange}.get(bar, unlit))


def sky():
    large, small = noise(12, 9), noise(40, 30)

    def paint(x, y):
        low = y / 255
        # Clouds crowd together towards the horizon.
        v = (0.22 / (1.14 - low)) % 1
        cloud = (0.72 * large(x / 256, v) + 0.28 * small(x / 256, v) - 0.5) * 2.6
        # The top row is clear, since a tall picture repeats it upwards.
        fade = min(1, 5 * (1 - low), 11 * low)
        return mix(mix((92, 146, 214), (206, 222, 234), low ** 1.7), (246, 247, 249), min(cloud, 0.8) * fade)
    return Picture(256, 256, paint)


def textures():
    """By file name; the order gives their numbers."""
    board = lambda name: Picture(128, 32, lambda x, y: WHITE).box(2, 2, 126, 30, (28, 56, 128)).text(64, 9, name, WHITE, 2)
    car = Picture(128, 64).box(10, 32, 120, 52, (200, 150, 40)).box(34, 14, 98, 34, (200, 150, 40))
    car.box(38, 18, 64, 32, (70, 96, 120)).box(68, 18, 94, 32, (70, 96, 120))
    for x in (32, 98):
        car.disc(x, 53, 11, BLACK).disc(x, 53, 5, STEEL)
    cross = sign().box(7, 36, 25, 46, BLACK).disc(11, 41, 3.5, (255, 40, 40)).disc(21, 41, 3.5, (70, 30, 30))
    for thick, colour in ((range(-2, 3), RED), (range(-1, 1), WHITE)):
        for d in thick:
            cross.line(1, 8 + d, 30, 26 + d, colour).line(1, 26 + d, 30, 8 + d, colour)
    return {
        "tor": track(False), "szyny": track(True),
        "tluczen": Picture(64, 64, lambda x, y: grain((136, 130, 120), 0.11)),
        "trawa": ground((92, 128, 58), (116, 142, 66)), "zboze": ground((206, 178, 92), (190, 160, 78), 0.05),
        "rzepak": ground((216, 204, 60), (186, 190, 62)), "orka": ground((122, 94, 68), (108, 84, 62), 0.1),
        "laka": ground((104, 150, 70), (128, 160, 74)), "sciolka": ground((62, 86, 46), (80, 96, 52)),
        "droga": Picture(64, 64, lambda x, y: WHITE if 31 <= x < 33 and y < 32 else grain((92, 92, 96), 0.04)),
        "peron": Picture(128, 32, lambda x, y: (226, 200, 70) if 16 <= x < 19 else grain((196, 194, 186) if x < 8 else (164, 160, 154), 0.02 + 0.1 * (x % 16 == 0 or y % 16 == 0))),
        "murek": Picture(64, 16, lambda x, y: grain((180, 178, 170) if y < 7 else (104, 100, 96), 0.05)),
        "las": forest(0), "horyzont": forest(0.42),
        "dab": broadleaf(Picture(128, 128), 64, 122, 58, (74, 120, 48)),
        "brzoza": broadleaf(Picture(64, 128), 32, 126, 30, (122, 156, 68), (222, 220, 210)),
        "swierk": spruce(Picture(64, 128), 32, 127, 30, (44, 92, 58)),
        "krzak": broadleaf(Picture(64, 32), 32, 26, 28, (84, 126, 56)),
        "tynk": wall((226, 206, 160), True), "tynk_s": wall((196, 176, 134), True),
        "cegla": wall((166, 88, 64), True), "cegla_s": wall((138, 72, 54), True),
        "szczyt": Picture(64, 64, lambda x, y: grain((104, 76, 54), 0.04 + 0.2 * (x % 8 == 0))),
        "dach": Picture(32, 32, lambda x, y: grain(shade((156, 70, 52), 0.8 if y % 8 == 0 else 1), 0.06)),
        "plot": Picture(64, 32, lambda x, y: (70, 110, 96) if x % 8 == 0 or y in (3, 4, 26) else None),
        "slup_p": mast(), "slup_l": mirrored(mast()), "drut": Picture(8, 8, lambda x, y: (52, 54, 58)),
        "lampa": Picture(32, 128).box(15, 4, 17, 128, (74, 84, 84)).box(5, 1, 27, 4, (74, 84, 84)).box(7, 4, 25, 6, (255, 244, 200)),
        "pan": person((60, 90, 150)), "pani": person((180, 56, 70)),
        "lipowo": board("LIPOWO"), "borki": board("BORKI"), "olszyna": board("OLSZYNA"),
        "w4": sign().box(2, 12, 30, 19, BLACK).box(12, 2, 20, 30, BLACK).box(13, 3, 19, 29, WHITE).box(3, 13, 29, 18, WHITE),
        "w6": triangle(True), "w8": triangle(False).text(16, 6, "9", BLACK, 2),
        "we8": diamond([(10, 10, 13, 18), (19, 10, 22, 18), (10, 20, 22, 23)]),
        "we9": diamond([(10, 10, 13, 23), (19, 10, 22, 23), (10, 20, 22, 23)]),
        "krzyz": cross, "rogatka": Picture(32, 4, lambda x, y: RED if x < 16 else WHITE), "auto": car,
    }


def signals():
    """By texture number: the upper lamp, the lower one, and the bar."""
    lamps = ["-0-", "r0-", "g0-", "o0-", "g1g", "o1g", "g1-", "g1o", "o1-", "o1o", "-1g", "-1o", "-1-"]
    return {80 + i: signal(upper, lower == "1", bar) for i, (upper, lower, bar) in enumerate(lamps)}


def sounds():
    """By file name, as a length in seconds and a level for each moment."""
    def ring(hz, t, decay):
        return math.sin(math.tau * hz * t) * math.exp(-decay * t) if t >= 0 else 0

    def wheels(t):
        beats = sum(ring(95, t - at, 38) + 0.4 * ring(410, t - at, 70) for at in (0.05, 0.21, 0.62, 0.78))
        return 0.45 * beats + 0.08 * math.sin(math.tau * 50 * t) + dice.uniform(-0.05, 0.05)
    return {
        "stukot": (1.5, wheels),
        "dzwonek": (0.5, lambda t: 0.55 * ring(1180, t, 8) + 0.3 * ring(2830, t, 14)),
        "gong": (1.8, lambda t: 0.45 * sum(ring(hz, t - 0.35 * i, 4) for i, hz in enumerate((523, 659, 784)))),
    }


def save_sound(path, seconds, level):
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 1, 11025, 0, "NONE", ""))
        file.writeframes(bytes(round(128 + 127 * max(-1, min(1, level(i / 11025)))) for i in range(int(seconds * 11025))))
