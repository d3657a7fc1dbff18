"""Writes ../demo again, and the example plan's picture. It needs only Python 3."""

import random
import struct
import sys
import zlib
from pathlib import Path

from line import CHUNK, Line

sys.path.append(str(Path(__file__).resolve().parents[2] / "src/assets/art"))
import media

FOLDER = Path(__file__).resolve().parent.parent / "demo"
END = 5616
RIGHT, LEFT = -0.75, -4.75  # the middle of each track
CROSSOVER = (5088, 5136)
CROSSING = 3192
FORESTS = [(672, 1248), (3648, 4512)]
STATIONS = [(0, 192, "lipowo", "tynk", 1), (2400, 2592, "borki", "cegla", 1), (5328, 5520, "olszyna", "tynk", -1)]

# The height of each layer of ground, in metres. No two share a plane, since readers disagree on which would show.
LAYERS = [units / 200 for units in (-12, -10, -7, -3, 0, 2, 4)]

dice = random.Random(57)
pictures = media.textures()
number = {name: i for i, name in enumerate(pictures)}
line = Line([(1344, 1824, 900), (3744, 4224, -800)])


def beside(side, metres):
    """So far outside the middle of the track on that side."""
    return (RIGHT if side > 0 else LEFT) + side * metres


def level(start, end, near, far, name, texel, layer, height=0, curved=24, stretch=(1, 1)):
    left, right = sorted((near, far))
    height = height or LAYERS[layer]
    for a, b in line.pieces(start, end, curved):
        corners = [(a, left, height), (b, left, height), (b, right, height), (a, right, height)]
        line.polygon("#t_p", corners, number[name], texel, stretch, order=(0, layer, a) if height < 1 else (2.5, a))


def upright(a, b, bottom, top, name, texel, tag="#t", order=None):
    line.polygon(tag, [(*a, bottom), (*a, top), (*b, top), (*b, bottom)], number[name], texel, order=order)


def alongside(start, end, d, top, name, texel, tag="#t_prz"):
    for a, b in line.pieces(start, end, 48):
        foot = LAYERS[0] if name in ("las", "horyzont") else 0
        upright((a, d), (b, d), foot, foot + top, name, texel, tag, order=(1, -abs(d), -a))


def sprite(s, d, name, scale, foot=0.0, middle=0.5):
    width, height = (side * scale / 40 for side in (pictures[name].width, pictures[name].height))
    line.standing(s, d - width * middle, foot + height, "'s", scale, number[name])


def house(s, length, side, distance, finish, storeys=2):
    front, back = beside(side, distance), beside(side, distance + 9.6)
    ridge, end, eaves = (front + back) / 2, s + length, 3.2 * storeys
    order = (2, -s)
    upright((s, front), (end, front), 0, eaves, finish, 10, order=order)
    upright((s, front), (s, back), 0, eaves, finish + "_s", 10, order=order)
    upright((s, front), (end, front), eaves, eaves + 0.35, "szczyt", 10, order=order)
    gable = [(s, front, eaves), (s, front, eaves + 0.3), (s, ridge, eaves + 3.9), (s, back, eaves + 0.3), (s, back, eaves)]
    line.polygon("#t", gable, number["szczyt"], 10, order=order)
    edge = front - side * 0.6
    roof = [(s - 0.5, edge, eaves - 0.1), (s - 0.5, ridge, eaves + 3.95), (end + 0.5, ridge, eaves + 3.95), (end + 0.5, edge, eaves - 0.1)]
    line.polygon("#t", roof, number["dach"], 10, order=order)


def path():
    for start, end, _ in line.curves:
        line.steer(end, [(s + 2, 0) for s in range(start, end, 4)], 0)
    start, end = CROSSOVER
    shift = lambda t: -4 * (2 * t * t if t < 0.5 else 1 - 2 * (1 - t) ** 2)
    corners = [(s + 1, shift((s - start) / (end - start))) for s in range(start, end + 1, 4)]
    line.steer(end + 1, corners, -4)
    for (a, near), (b, far) in zip(corners, corners[1:]):
        for tag, name, layer in (("#t_p", "tor", 3), ("#t_prz", "szyny", 6)):
            places = [(s, d, LAYERS[layer]) for s, d in ((a, near - 2.67), (b, far - 2.67), (b, far + 1.17), (a, near + 1.17))]
            line.polygon(tag, places, number[name], 6, order=(0, layer, a))


def land():
    for side in (-1, 1):
        s = 0
        while s < END:
            wood = next((forest for forest in FORESTS if forest[0] <= s < forest[1]), None)
            end = wood[1] if wood else min(END, s + CHUNK * dice.randint(3, 6), *(a for a, _ in FORESTS if a > s))
            in_town = any(a - 100 < end and s < b + 50 for a, b, *_ in STATIONS)
            crop = "sciolka" if wood else "laka" if in_town else dice.choice(["zboze", "zboze", "rzepak", "orka", "laka"])
            level(s, end, beside(side, 8), beside(side, 40 if wood else 220), crop, 25, 0, curved=48)
            if wood:
                alongside(s, end, beside(side, 22), 19.2, "las", 30)
                upright((s, beside(side, 22)), (s, beside(side, 220)), LAYERS[0], LAYERS[0] + 19.2, "las", 30, "#t_prz", (1, -300, 0))
                for at in range(s, end, 11):
                    sprite(at + dice.randint(0, 8), beside(side, dice.uniform(12, 20)), dice.choice(["swierk", "swierk", "brzoza"]), dice.randint(4, 6))
            else:
                alongside(s, end, beside(side, 220), 16, "horyzont", 25)
                for _ in range(3):
                    sprite(end - dice.randint(1, 6), beside(side, dice.uniform(30, 200)), "dab", dice.randint(3, 5))
            s = end
        for s in range(20, END - 10, 31):
            if abs(s - CROSSING) > 60 and not any(a - 20 < s < b + 60 for a, b, *_ in STATIONS):
                name = dice.choice(["krzak"] * 6 + ["brzoza", "dab"])
                distance = dice.uniform(6, 8) if name == "krzak" else dice.uniform(11, 16)
                sprite(s + dice.randint(0, 9), beside(side, distance), name, dice.randint(2, 3))
    level(0, END, beside(-1, 8.5), beside(1, 8.5), "trawa", 15, 1)
    upright((END, -225), (END, 220), LAYERS[0], LAYERS[0] + 19.2, "las", 30, "#t_prz", (1, -300, 0))


def railway():
    level(0, END - CHUNK, beside(-1, 2.4), beside(1, 2.4), "tluczen", 6, 2)
    for middle in (LEFT, RIGHT):
        level(0, END - CHUNK, middle - 1.92, middle + 1.92, "tor", 6, 4, curved=9.6)
        level(0, END - CHUNK, middle - 0.012, middle + 0.012, "drut", 25, 0, height=5.8)
    for s in range(40, END - CHUNK, CHUNK):
        sprite(s, RIGHT, "slup_p", 1.25, middle=0.12)
        sprite(s, LEFT, "slup_l", 1.25, middle=0.88)


def station(start, end, name, finish, main_side):
    line.comment(start, f"Stacja {name.title()}")
    for side in (-1, 1):
        edge, back = beside(side, 1.7), beside(side, 6.82)
        level(start, end, edge, back, "peron", 8, 7, height=0.55, stretch=(1, side))
        alongside(start, end, edge, 0.55, "murek", 7, "#t")
        upright((start, edge), (start, back), 0, 0.55, "murek", 7)
        alongside(start, end, back, 1.6, "plot", 10)
        for s in range(start + 16, end, 24):
            sprite(s, beside(side, 5.6), "lampa", 1.5, foot=0.55)
        for _ in range(7):
            sprite(dice.uniform(start + 18, end - 30), beside(side, dice.uniform(3, 5)), dice.choice(["pan", "pani"]), 1.1, foot=0.55)
        for s in range(start + 10, end + 60, 26):
            sprite(s, beside(side, dice.uniform(24, 40)), dice.choice(["dab", "dab", "brzoza"]), dice.randint(3, 5))
        for s in (start + 16, start + 112):
            middle = beside(side, 5.6)
            upright((s - 0.1, middle - 1.28), (s - 0.1, middle + 1.28), 2.9, 3.54, name, 4)
    house(start + 52, 28.8, main_side, 8, finish)
    house(start + 100, 12.8, main_side, 9, finish, 1)
    house(start + 70, 12.8, -main_side, 13, "cegla", 1)
    house(start + 150, 16, -main_side, 12, "tynk")
    sprite(end - 6, beside(main_side, 2.6), "w4", 0.8, foot=0.55)
    line.marker(start and start + 60, "'z_z", 1, f"// station: {name.title()}")
    line.marker(end - 6, "'z_z", 0)
    line.marker(start and start + 30, "'z_d", 2, 5, 0, 0, 90)


def crossing():
    line.comment(CROSSING, "Przejazd z rogatkami, za nim odcinek bezprądowy")
    for layer, (left, right) in ((3, (-224, 219)), (5, (LEFT - 3, RIGHT + 3))):
        road = [(CROSSING + s, d, LAYERS[layer]) for s, d in ((3.2, left), (3.2, right), (-3.2, right), (-3.2, left))]
        line.polygon("#t_p", road, number["droga"], 20, order=(0, layer, 0))
    for side, middle in ((-1, LEFT), (1, RIGHT)):
        rails = [(CROSSING + s, middle + d, LAYERS[6]) for s, d in ((-3.2, -1.92), (3.2, -1.92), (3.2, 1.92), (-3.2, 1.92))]
        line.polygon("#t_prz", rails, number["szyny"], 6, order=(0, 6, 0))
        upright((CROSSING - 4, beside(side, 4.5)), (CROSSING + 3.5, beside(side, 4.5)), 0.9, 1.06, "rogatka", 8)
        sprite(CROSSING - 4, beside(side, 4.5), "krzyz", 1.1)
        sprite(CROSSING + 1.5 * side, beside(side, 8), "auto", 1)
    house(CROSSING + 12, 9.6, 1, 9, "cegla", 1)
    sprite(CROSSING - 260, beside(1, 2.8), "w6", 1)
    line.marker(CROSSING - 260, "'z_s", 1)
    line.marker(CROSSING - 40, "'z_s", 0)
    line.marker(CROSSING - 70, "'z_d", 1, 5, 1, 0, 110)
    line.marker(CROSSING + 50, "'z_d", -1, 5, 0, 0, 0)
    line.marker(CROSSING + 51, "'z_d", 0, 5, 1, 1, 80)


def signalling():
    # Where, the speed here, the speed at the next, and whether it is held for the station stop.
    for s, here, following, held in [
        (204, 2, 5, True), (500, 5, 4, False), (1230, 4, 3, False), (2150, 3, 1, False), (2604, 4, 5, True),
        (3330, 5, 5, False), (4350, 5, 2, False), (5020, 2, 1, False), (5532, 1, 0, False),
    ]:
        on_left = s > CROSSOVER[1]
        line.standing(s, beside(-1, 3) if on_left else beside(1, 2.2), 3.2, "'sem", here, following, 1 if held else 3)
        if not held and not on_left:
            line.marker(s - 200, "'z_shp", 1)
    line.marker(0, "'z_p", 40)
    line.marker(0, "'z_d", 0, 5, 1, 1, 80)
    line.comment(3700, "Łuk w lewo, 90 km/h")
    sprite(3700, beside(1, 2.8), "w8", 1)
    line.marker(3700, "'z_p", 90)
    for s, name, status in ((3460, "we8", 1), (3540, "we9", 0)):
        sprite(s, beside(1, 2.8), name, 1)
        line.marker(s, "'z_jb", status)


def save_facade(path: Path) -> None:
    """The example plan's own picture, in a size and a format that the game cannot take."""
    picture = media.Picture(200, 150, lambda x, y: (150, 146, 140) if y > 141 or y < 4 else (226, 214, 176) if x % 100 < 78 else (110, 158, 150))
    for top in range(10, 140, 27):
        for left in (6, 30, 54, 106, 130, 154):
            picture.box(left, top, left + 17, top + 15, media.WHITE).box(left + 1, top + 1, left + 16, top + 14, (62, 86, 110)).box(left + 8, top, left + 9, top + 15, media.WHITE)
        for left in (84, 184):
            picture.box(left, top + 10, left + 10, top + 18, (62, 86, 110))

    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
    rows = b"".join(bytes([0, *(v for colour in row for v in colour)]) for row in picture.rows)
    header = struct.pack(">IIBBBBB", picture.width, picture.height, 8, 2, 0, 0, 0)
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b""))


def write(name, lines):
    (FOLDER / name).write_bytes("".join(text + "\r\n" for text in lines).encode("cp1250"))


path()
land()
railway()
for arguments in STATIONS:
    station(*arguments)
crossing()
signalling()

FOLDER.mkdir(exist_ok=True)
write("trasa.dat", ["// Lipowo - Borki - Olszyna: zmyślona linia dwutorowa, 5,6 km", *line.text()])
files = {i: (name, pictures[name]) for name, i in number.items()} | {i: (f"sem{i}", p) for i, p in media.signals().items()}
write("tekstury.dat", [f"{i} {name}.bmp" for i, (name, _) in files.items()])
for name, picture in [*files.values(), ("obloczki", media.sky())]:
    picture.save(FOLDER / f"{name}.bmp")
sounds = media.sounds()
write("dzwieki.dat", [f"{i} {name}.wav" for i, name in enumerate(sounds)])
for name, sound in sounds.items():
    media.save_sound(FOLDER / f"{name}.wav", *sound)
save_facade(FOLDER.parent / "suburban" / "art" / "flats.png")
