"""Rolling stock, earthworks, shores and the lineside of a town."""

import math

from media import BLACK, RED, STEEL, WHITE, Picture, dice, grain, mix, noise, shade, track

GLASS, FRAME = (52, 72, 94), (38, 36, 36)
DIGITS = [
    "e h j l p h e", "4 c 4 4 4 4 e", "e h 1 2 4 8 v", "u 1 1 e 1 1 u", "2 6 a i v 2 2",
    "v g u 1 1 h e", "6 8 g u h h e", "v 1 2 4 8 8 8", "e h h e h h e", "e h h f 1 2 c",
]


def mottled(colours: list[tuple], cells: int, roughness: float) -> Picture:
    """Ground in patches of several colours."""
    large, small = noise(cells, cells), noise(16, 16)

    def paint(x: int, y: int) -> tuple:
        at = (1.6 * (0.7 * large(x / 64, y / 64) + 0.3 * small(x / 64, y / 64)) - 0.3) * (len(colours) - 1)
        low = max(0, min(len(colours) - 2, int(at)))
        return grain(mix(colours[low], colours[low + 1], at - low), roughness)
    return Picture(64, 64, paint)


def masonry(colour: tuple, course: int, stone: int) -> Picture:
    tones = [[dice.uniform(0.86, 1.1) for _ in range(64)] for _ in range(64)]

    def paint(x: int, y: int) -> tuple:
        x = (x + y // course % 2 * stone // 2) % 64
        is_joint = y % course == 0 or x % stone == 0
        return grain(shade(colour, 0.62 if is_joint else tones[y // course][x // stone]), 0.04)
    return Picture(64, 64, paint)


def tunnel_wall() -> Picture:
    """24 m of it, with one lamp and its pool of light."""
    def paint(x: int, y: int) -> tuple:
        glow = math.exp(-(((x - 64) / 15) ** 2) - ((y - 24) / 26) ** 2)
        return grain(shade(mix((40, 39, 40), (150, 128, 84), glow), 0.72 if x % 16 == 0 or y in (36, 39) else 1), 0.06)
    return Picture(128, 64, paint).box(62, 18, 67, 22, (255, 240, 190))


def dark_track() -> Picture:
    day = track(False)
    return Picture(128, 64, lambda x, y: shade(day.rows[y][x], 0.62 if 23 < abs(x - 63.5) < 25 else 0.3))


def underframe(picture: Picture, bogies: tuple[int, int], wheel: float) -> Picture:
    """A side of 256 by 64 pixels, which is 4.2 m high."""
    picture.box(0, 46, 256, 50, FRAME)
    for middle in bogies:
        for x in (middle - 2.2 * wheel, middle + 2.2 * wheel):
            for y in range(50, 64):
                half = round(wheel * math.sqrt(max(0, 1 - ((y - 56.5) / 7.5) ** 2)))
                picture.box(round(x) - half, y, round(x) + half, y + 1, (30, 28, 28))
        picture.box(round(middle - 3 * wheel), 52, round(middle + 3 * wheel), 57, (62, 54, 50))
    return picture


def buffers(picture: Picture) -> Picture:
    """An end of 64 by 64."""
    picture.box(2, 45, 62, 51, FRAME).box(14, 51, 18, 64, BLACK).box(46, 51, 50, 64, BLACK).box(16, 55, 48, 58, BLACK)
    return picture.disc(13, 48, 4, (84, 82, 80)).disc(51, 48, 4, (84, 82, 80))


def ribbed(width: int, top: int, colour: tuple, pitch: int) -> Picture:
    return Picture(width, 64, lambda x, y: grain(shade(colour, 0.7 if x % pitch < 2 or y < top + 2 else 1), 0.06) if top <= y < 47 else None)


def tank() -> Picture:
    def paint(x: int, y: int) -> tuple | None:
        across, along = (y - 26) / 19, max(0, abs(x - 127.5) - 112) / 15
        return grain(shade((150, 152, 150), 0.92 - 0.36 * across - 0.2 * across ** 2), 0.03) if across ** 2 + along ** 2 < 1 else None
    picture = Picture(256, 64, paint).box(120, 3, 136, 8, (110, 112, 112)).box(8, 26, 248, 29, (214, 120, 36))
    return picture.box(40, 42, 60, 47, FRAME).box(196, 42, 216, 47, FRAME)


def tank_end() -> Picture:
    def paint(x: int, y: int) -> tuple | None:
        across, up = (x - 31.5) / 31, (y - 26) / 20
        return grain(shade((140, 142, 140), 0.95 - 0.25 * up - 0.25 * (across ** 2 + up ** 2)), 0.03) if across ** 2 + up ** 2 < 1 else None
    return Picture(64, 64, paint)


YELLOW, BLUE, ROOF = (232, 186, 44), (34, 70, 140), (112, 116, 120)


def en57() -> Picture:
    def paint(x: int, y: int) -> tuple | None:
        if not 4 <= y < 49:
            return None
        return grain(ROOF if y < 11 else YELLOW if y < 31 else shade(BLUE, 0.84 if y % 3 == 0 else 1), 0.02)
    picture = Picture(256, 64, paint)
    for left in (8, 28, 48, 94, 112, 130, 148, 194, 214, 234):
        picture.box(left, 16, left + 14, 28, (190, 190, 186)).box(left + 1, 17, left + 13, 27, GLASS)
    for left in (69, 169):
        picture.box(left, 13, left + 18, 48, shade(YELLOW, 0.86)).box(left + 8, 13, left + 10, 48, FRAME)
        picture.box(left + 2, 17, left + 7, 29, GLASS).box(left + 11, 17, left + 16, 29, GLASS)
    return picture.box(84, 50, 172, 57, (46, 46, 50))


def en57_end() -> Picture:
    def paint(x: int, y: int) -> tuple | None:
        if not 4 + 16 * abs((x - 63.5) / 64) ** 4 < y < 100:
            return None
        return grain(shade(ROOF if y < 20 else BLUE if y > 88 else YELLOW, 1 if 42 <= x < 86 else 0.9), 0.02)
    picture = Picture(128, 128, paint).box(8, 100, 120, 110, FRAME).box(22, 110, 106, 123, (58, 56, 56))
    for left, right in ((8, 39), (46, 82), (89, 120)):
        picture.box(left, 30, right, 58, FRAME).box(left + 2, 32, right - 2, 56, GLASS)
    for x, y in ((64, 16), (22, 78), (106, 78)):
        picture.disc(x, y, 7, FRAME).disc(x, y, 5, (255, 248, 214))
    return picture.box(29, 123, 35, 128, BLACK).box(93, 123, 99, 128, BLACK).box(56, 96, 72, 108, BLACK).box(0, 64, 128, 68, BLUE)


def weeds() -> Picture:
    picture = Picture(64, 32)
    for _ in range(80):
        x = round(dice.triangular(4, 60))
        height = round(dice.uniform(0.35, 1) * (30 - abs(x - 32) * 0.7))
        picture.line(x, 31, x + dice.randint(-4, 4), 31 - height, grain(mix((78, 108, 52), (172, 160, 96), dice.random() ** 2), 0.1))
    return picture


def stones() -> Picture:
    picture = Picture(64, 32)
    for x, radius in ((34, 13), (16, 9), (50, 8), (27, 6)):
        picture.disc(x, 30, radius, lambda _, y: grain(shade((136, 132, 126), 1.5 - y / 42), 0.06))
    return picture


def boat() -> Picture:
    picture = Picture(64, 64).box(31, 2, 33, 56, STEEL)
    for y in range(48):
        picture.box(33, 4 + y, 34 + y // 2, 5 + y, WHITE).box(30 - y * 3 // 8, 6 + y, 30, 7 + y, (222, 214, 196))
    for y in range(8):
        picture.box(6 + 2 * y, 56 + y, 60 - y, 57 + y, RED if y > 1 else WHITE)
    return picture


def cow() -> Picture:
    patches = noise(5, 3)
    hide = lambda x, y: BLACK if patches(x / 64, y / 64) > 0.5 else WHITE
    picture = Picture(64, 64, lambda x, y: hide(x, y) if ((x - 28) / 23) ** 4 + ((y - 37) / 12) ** 4 < 1 else None)
    for x in (8, 14, 40, 46):
        picture.box(x, 46, x + 3, 64, (200, 196, 188))
    return picture.disc(53, 38, 6, BLACK).disc(57, 46, 5, BLACK).box(56, 49, 62, 54, (214, 170, 160))


def crane() -> Picture:
    picture, green = Picture(64, 128), (70, 120, 96)
    for d in (0, 1, 2):
        picture.line(8 + d, 127, 16 + d, 78, green).line(34 + d, 127, 26 + d, 78, green).line(24 + d, 66, 58 + d, 6, green)
    picture.line(18, 40, 59, 7, BLACK).line(18, 40, 12, 64, green).line(60, 7, 60, 52, BLACK).box(12, 100, 34, 102, green)
    return picture.box(8, 62, 34, 79, shade(green, 1.15)).box(26, 65, 33, 71, GLASS).box(58, 52, 63, 56, BLACK)


def digits() -> Picture:
    picture = Picture(128, 16, lambda x, y: WHITE)
    for digit, rows in enumerate(DIGITS):
        for y, row in enumerate(rows.split()):
            for x in (x for x in range(5) if int(row, 32) >> (4 - x) & 1):
                picture.box(12 * digit + 1 + 2 * x, 1 + 2 * y, 12 * digit + 3 + 2 * x, 3 + 2 * y, BLACK)
    return picture


def pictures() -> dict[str, Picture]:
    waves, brown, rust = noise(6, 32), (122, 70, 52), (88, 62, 54)
    van = ribbed(256, 5, brown, 21).box(100, 9, 156, 46, shade(brown, 0.84)).box(127, 9, 129, 46, FRAME).box(0, 4, 256, 8, ROOF)
    heap = lambda x, y: grain(shade((50, 50, 54), 1.2 - x / 110), 0.2) if y > 4 + abs(x - 31.5) ** 1.25 * 0.38 else None
    drum = lambda x, y: grain(shade((206, 208, 204), (1.02 - x / 170) * (0.85 if y % 12 == 0 else 1)), 0.02) if y > 14 + ((x - 31.5) / 14) ** 2 else None
    return {
        "zuzel": mottled([(84, 80, 76), (116, 108, 96), (128, 120, 92), (92, 112, 60)], 5, 0.13),
        "ogrody": mottled([(128, 118, 100), (118, 124, 74), (88, 120, 60), (70, 100, 54)], 4, 0.07),
        "plac": mottled([(104, 102, 100), (136, 132, 124), (142, 132, 110)], 4, 0.06),
        "skarpa": mottled([(134, 118, 78), (104, 120, 58), (76, 108, 50), (64, 94, 46)], 6, 0.09),
        "piasek": mottled([(196, 180, 136), (222, 206, 162)], 4, 0.04),
        "mur": masonry((158, 152, 140), 16, 32), "portal": masonry((170, 150, 126), 8, 16),
        "morze": Picture(64, 32, lambda x, y: mix((70, 108, 150), (96, 140, 178), 0.7 * y / 31 + 0.3 * waves(x / 64, y / 32))),
        "zaglowka": boat(), "kamienie": stones(), "chwasty": weeds(), "krowa": cow(), "zuraw": crane(),
        "szafa": Picture(32, 32).box(4, 3, 28, 28, (158, 164, 162)).box(3, 2, 29, 4, STEEL).box(15, 4, 16, 28, STEEL).box(6, 28, 26, 32, (120, 118, 112)).box(19, 8, 25, 13, YELLOW),
        "garaz": Picture(64, 64, lambda x, y: grain(shade((84, 108, 92), 0.75 if x in (31, 32) else 1) if 8 <= x < 56 and y > 14 else (168, 164, 154) if y > 3 else FRAME, 0.05)),
        "halda": Picture(64, 32, heap), "zbiornik": Picture(64, 64, drum).box(12, 20, 13, 64, STEEL),
        "tunel": tunnel_wall(), "strop": Picture(32, 32, lambda x, y: grain((33, 32, 33), 0.1 + 0.2 * (x == 0 or y == 0))), "tor_t": dark_track(),
        "kryty": underframe(van, (44, 212), 8), "kryty_c": buffers(ribbed(64, 5, shade(brown, 0.85), 20).box(4, 3, 60, 7, ROOF)),
        "weglar": underframe(ribbed(256, 16, rust, 28), (44, 212), 8), "weglar_c": buffers(ribbed(64, 16, shade(rust, 0.85), 20)),
        "cyster": underframe(tank(), (44, 212), 8), "cyster_c": buffers(tank_end()),
        "ezt": underframe(en57(), (40, 216), 5.5), "en57_c": en57_end(),
        "wiata": Picture(32, 32, lambda x, y: grain(shade((150, 150, 146), 0.66 if y < 2 else 0.9 if x % 4 == 0 else 1), 0.02)),
        "okap": Picture(32, 8, lambda x, y: grain(WHITE if y == 5 else BLUE, 0.03)),
        "szyba": Picture(32, 32, lambda x, y: BLUE if x in (0, 1, 30, 31) or y < 4 or y > 22 else grain((156, 184, 196), 0.03 + 0.1 * ((x + y) % 13 == 0))),
        "zegar": Picture(32, 32).disc(16, 16, 15, FRAME).disc(16, 16, 13, WHITE).box(15, 6, 17, 17, BLACK).box(15, 15, 24, 17, BLACK),
        "bramka": Picture(32, 16, lambda x, y: STEEL if y in (1, 2, 14, 15) or (y > 0 and abs(abs(x - 16) - y) < 2) else None),
        "cyfry": digits(),
    }
