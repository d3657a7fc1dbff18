"""Writes the bitmaps and sounds beside it again, which plans and `new` ship. It needs only Python 3."""

import math
from pathlib import Path

import media
import railway
from media import BLACK, RED, STEEL, WHITE, Picture, broadleaf, dice, grain, ground, mix, noise, shade, wall

FOLDER = Path(__file__).resolve().parent
DEMO_ONLY = {"borki", "olszyna", "w8"}
GLASS, CONCRETE, BRICK = (62, 86, 110), (172, 170, 162), (158, 84, 62)


def darker(picture: Picture) -> Picture:
    """The same wall in shade, for the ends of a house."""
    return Picture(picture.width, picture.height, lambda x, y: shade(picture.rows[y][x], 0.84))


def timber() -> Picture:
    picture = wall((128, 92, 60), True)
    for y in range(4, 118, 6):
        picture.rows[y] = [c if c in (WHITE, GLASS) else shade(c, 0.72) for c in picture.rows[y]]
    return picture


def flats() -> Picture:
    """One storey of two bays, the second with a balcony."""
    picture = Picture(128, 64, lambda x, y: grain((204, 202, 192), 0.02 + 0.12 * (x % 64 == 0 or y == 63)))
    for left in (14, 76):
        picture.box(left, 12, left + 38, 42, WHITE).box(left + 2, 14, left + 36, 40, GLASS).box(left + 18, 12, left + 20, 42, WHITE)
    return picture.box(70, 38, 122, 58, (196, 122, 70)).box(70, 58, 122, 61, (120, 118, 112))


def works() -> Picture:
    picture = Picture(128, 128, lambda x, y: grain(shade(BRICK, 0.8 if x < 10 or y < 8 else 1), 0.07))
    picture.box(30, 24, 108, 84, (190, 190, 182))
    for x in range(32, 106, 15):
        for y in range(26, 82, 14):
            picture.box(x, y, x + 13, y + 12, shade(GLASS, dice.uniform(0.8, 1.4)))
    return picture.box(0, 118, 128, 128, (116, 112, 106))


def truss() -> Picture:
    green, picture = (78, 104, 96), Picture(128, 128)
    for d in range(-2, 3):
        picture.line(d, 124, 64 + d, 4, green).line(64 + d, 4, 127 + d, 124, shade(green, 0.85))
    picture.box(62, 0, 66, 128, shade(green, 0.75)).box(0, 104, 128, 106, shade(green, 0.75))
    return picture.box(0, 0, 128, 7, green).box(0, 122, 128, 128, green)


def water() -> Picture:
    ripples = noise(4, 16)
    return Picture(64, 64, lambda x, y: grain(mix((66, 112, 156), (138, 176, 206), ripples(x / 64, y / 64) ** 2), 0.02))


def round_tower(picture: Picture, top: int, bottom: int, halves: tuple[float, float], colour: tuple) -> Picture:
    for y in range(top, bottom):
        half = halves[0] + (halves[1] - halves[0]) * (y - top) / (bottom - top)
        for x in range(-round(half), round(half)):
            picture.put(picture.width // 2 + x, y, grain(shade(colour, 0.95 - 0.22 * x / (half + 1)), 0.04))
    return picture


def water_tower() -> Picture:
    picture = round_tower(Picture(64, 128), 52, 128, (13, 17), BRICK)
    round_tower(round_tower(picture, 44, 54, (22, 14), shade(BRICK, 0.7)), 18, 44, (22, 22), (214, 200, 170))
    round_tower(picture, 2, 19, (1, 26), (84, 88, 96))
    return picture.box(29, 26, 35, 35, GLASS).box(30, 70, 34, 80, GLASS).box(28, 114, 36, 128, (70, 50, 40))


def church() -> Picture:
    picture = Picture(128, 256).box(40, 190, 126, 256, shade(BRICK, 0.86)).box(12, 104, 52, 256, BRICK)
    for y in range(44):
        picture.box(52, 148 + y, 108 + y * 20 // 44, 149 + y, grain((128, 58, 46), 0.05))
    for y in range(88):
        half = 1 + y // 4
        picture.box(32 - half, 18 + y, 32, 19 + y, (86, 140, 122)).box(32, 18 + y, 32 + half, 19 + y, (64, 112, 100))
    for x, y in ((32, 122), (66, 210), (88, 210), (110, 210), (32, 176)):
        picture.disc(x, y, 4, (44, 48, 62)).box(x - 4, y, x + 4, y + 22, (44, 48, 62))
    return picture.box(31, 2, 33, 20, (214, 190, 90)).box(27, 7, 37, 9, (214, 190, 90)).disc(32, 158, 6, WHITE)


def chimney() -> Picture:
    picture = round_tower(Picture(32, 256), 2, 256, (5, 10), BRICK)
    return round_tower(round_tower(picture, 14, 28, (5.5, 5.7), WHITE), 42, 56, (6, 6.2), WHITE)


def haystack() -> Picture:
    def paint(x: int, y: int) -> tuple | None:
        inside = abs(x - 15.5) < 14 * math.sqrt(max(0, y - 3) / 28)
        return grain(shade((190, 160, 84), 1 - (x - 12) / 70), 0.1) if inside else None
    return Picture(32, 32, paint).box(15, 0, 17, 5, (90, 70, 50))


def poplar() -> Picture:
    picture = Picture(32, 128).box(15, 90, 18, 128, (92, 78, 60))
    for _ in range(150):
        y = dice.uniform(5, 110)
        x = dice.uniform(-1, 1) * 9 * math.sin(math.pi * (y / 116) ** 1.3) ** 0.7
        light = 1.05 - y / 400 - x / 50 + dice.uniform(-0.08, 0.08)
        picture.disc(16 + x, y, 3.6, lambda *_: grain(shade((86, 128, 58), light), 0.12))
    return picture


def van() -> Picture:
    picture = Picture(128, 64).box(6, 6, 84, 52, (84, 120, 150)).box(84, 14, 110, 52, (96, 136, 168)).box(104, 32, 122, 52, (96, 136, 168))
    picture.box(88, 18, 106, 31, (190, 210, 222))
    for x in (30, 100):
        picture.disc(x, 53, 11, BLACK).disc(x, 53, 5, STEEL)
    return picture


def buffer_stop() -> Picture:
    picture = Picture(128, 64).box(30, 20, 38, 64, (70, 60, 54)).box(90, 20, 98, 64, (70, 60, 54))
    picture.box(14, 18, 114, 32, WHITE).box(63, 8, 65, 18, BLACK).disc(64, 8, 8, WHITE).box(57, 6, 71, 10, BLACK)
    for x in range(14, 114, 40):
        picture.box(x, 18, x + 20, 32, RED)
    return picture.disc(29, 25, 8, BLACK).disc(99, 25, 8, BLACK)


def pictures() -> dict[str, Picture]:
    walls = {
        "bialy": wall((228, 226, 216), True), "rozowy": wall((216, 164, 146), True), "drewno": timber(),
        "blok": flats(), "hala": works(),
    }
    return walls | {name + "_s": darker(picture) for name, picture in walls.items()} | {
        "lupek": Picture(32, 32, lambda x, y: grain(shade((92, 96, 104), 0.8 if y % 8 == 0 else 1), 0.05)),
        "beton": Picture(64, 64, lambda x, y: grain(shade(CONCRETE, 0.86 if x == 0 or y == 0 else 1), 0.03)),
        "beton_s": Picture(64, 64, lambda x, y: grain(shade(CONCRETE, 0.6 if x == 0 or y == 0 else 0.7), 0.03)),
        "nasyp": ground((72, 108, 50), (98, 124, 58)), "brzeg": ground((112, 100, 70), (86, 104, 56)),
        "woda": water(), "krata": truss(),
        "sztachet": Picture(64, 32, lambda x, y: grain((140, 112, 80), 0.06) if (x % 8 < 4 and y > 2) or y in (9, 10, 25, 26) else None),
        "topola": poplar(), "jablon": broadleaf(Picture(64, 64), 32, 60, 29, (104, 140, 60)), "stog": haystack(),
        "wieza": water_tower(), "kosciol": church(), "komin": chimney(), "furgon": van(), "koziol": buffer_stop(),
    }


# Each set begins with the same throws of the dice.
first_throw = dice.getstate()
drawn = pictures()
dice.setstate(first_throw)
drawn |= media.textures() | {f"sem{i}": it for i, it in media.signals().items()} | {"obloczki": media.sky()}
sounds = media.sounds()
after_textures = dice.getstate()
dice.setstate(first_throw)
drawn |= railway.pictures()
dice.setstate(after_textures)
for name in drawn.keys() - DEMO_ONLY:
    drawn[name].save(FOLDER / f"{name}.bmp")
for name, sound in sounds.items():
    media.save_sound(FOLDER / f"{name}.wav", *sound)
