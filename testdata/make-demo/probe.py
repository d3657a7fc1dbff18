"""Writes ../probe again: the route that docs/probe.md describes. It needs only Python 3.

No exhibit may depend on what another one tests. So references are polygons of one colour, which
look the same under any texture mapping, and labels are sprites, which cannot be mirrored.
"""

import argparse
import math
import struct
import sys
from functools import cache
from pathlib import Path

from line import ahead, to_local, to_world

sys.path.append(str(Path(__file__).resolve().parents[2] / "src/assets/art"))
import media
from media import Picture

# From this far, 20 units are one pixel of a 320-pixel picture that spans 60 degrees.
DEPTH, PIXEL = 5543, 20
SPACING = 20_000
KILOMETRE = 200_000
# The left edges of four panels, in pixels. Later exhibits show only in the gap between the middle two.
SLOTS, SIDE, TOP = (-132, -78, 30, 84), 48, -47
# How far right of A a rival reading puts a pointer, in pixels.
SHIFT = 48
STRAIGHT = (0, 0, 0)
BLACK, WHITE, RED, BLUE, YELLOW = (0, 0, 0), (255, 255, 255), (204, 0, 0), (0, 51, 153), (255, 204, 0)

media.LETTERS.update({
    "C": "e h g g g h e", "D": "u h h h h h u", "E": "v g g u g g v", "F": "v g g u g g g",
    "H": "h h h v h h h", "M": "h r l l h h h", "T": "v 4 4 4 4 4 4", "U": "h h h h h h e",
    "V": "h h h h h a 4", "0": "e h j l p h e", "1": "4 c 4 4 4 4 e", "2": "e h 1 2 4 8 v",
    "3": "u 1 1 e 1 1 u", "4": "2 6 a i v 2 2", "5": "v g u 1 1 h e", "6": "6 8 g u h h e",
    "7": "v 1 2 4 8 8 8", "8": "e h h e h h e", "-": "0 0 0 v 0 0 0", "#": "a a v a v a a",
    "'": "4 4 4 0 0 0 0", " ": "0 0 0 0 0 0 0",
})

pictures = []
records = []


def texture(picture):
    pictures.append(picture)
    return len(pictures) - 1


@cache
def plain(colour):
    return texture(Picture(32, 32, lambda x, y: colour))


@cache
def card(letter, paper=WHITE, ink=BLACK, width=32):
    picture = Picture(width, 32, lambda x, y: ink).box(1, 1, width - 1, 31, paper)
    return texture(picture.text(width // 2, 5, letter, ink, 3))


@cache
def lettering(text, paper):
    half = 6 * len(text) + 1
    width = next(width for width in (32, 64, 128) if width >= 2 * half)
    picture = Picture(width, 32).box(width // 2 - half, 0, width // 2 + half, 18, paper)
    return texture(picture.text(width // 2, 2, text, BLACK, 2))


def add(km, tag, *values):
    records.append((km, " ".join([tag, *(str(round(value)) for value in (km, *values))])))


def polygon(km, tag, corners, number, texel, stretch=(1, 1), anchor=1, seventh=(0, 0, 0)):
    """Corners go clockwise from the bottom left, or the near left. So `nr_konca` 6 names a far
    corner whether it counts from 0 or from 1."""
    points = [value for point in [*corners, (0, 0, 0), (0, 0, 0), seventh] for value in point]
    add(km, tag, 4, *points, anchor, *stretch, texel, number, *([] if tag == "#t_p" else [16]), 6)


def strip(km, near, far, left, right, number, texel=25, stretch=(1, 1), y=400):
    """Level ground between two poses."""
    places = [to_world(pose, x, 0) for pose, x in ((near, left), (far, left), (far, right), (near, right))]
    polygon(km, "#t_p", [(x, y, z) for x, z in places], number, texel, stretch)


def line(km, poses):
    """Grass and track through poses in the frame of `km`."""
    strip(km, STRAIGHT, (0, poses[-1][1], 0), -8000, 8000, plain((102, 153, 51)), 250, y=404)
    for near, far in zip(poses, poses[1:]):
        strip(km, near, far, -550, 250, TRACK)


def straight(km, *ends):
    line(km, [(0, z, 0) for z in (0, *(ends or [SPACING]))])


def steer(km, moves):
    """Writes an 'o for each (run, angle) that turns, and gives the train's pose after each."""
    poses = [STRAIGHT]
    for run, angle in moves:
        x, z, heading = ahead(poses[-1], run)
        poses.append((x, z, heading + angle / 1e6))
        if angle:
            add(km, "'o", x, z, angle)
    return poses


class Exhibit:
    """Things are placed in pixels right of and below the middle of the picture, as the driver sees
    it from `eye`, a pose in the frame of `km`."""

    def __init__(self, km, title, eye=STRAIGHT):
        self.km, self.eye = km, eye
        self.label(0, title, top=TOP - 22, paper=YELLOW)

    def point(self, x, y, behind=0, later=0):
        """For a record whose km is `later` than the exhibit's, if its frame is just moved straight on."""
        scale = PIXEL * (DEPTH + behind) / DEPTH
        across, along = to_world(self.eye, x * scale, DEPTH + behind)
        return across, y * scale, along - later

    def wall(self, left, top, width, height, number, texel=PIXEL, tag="#t", behind=0, later=0, **mapping):
        right, bottom = left + width, top + height
        corners = [self.point(x, y, behind, later) for x, y in ((left, bottom), (left, top), (right, top), (right, bottom))]
        polygon(self.km + later, tag, corners, number, texel, **mapping)

    def sprite(self, left, top, number, scale=4):
        add(self.km, "'s", *self.point(left, top), scale, number)

    def label(self, middle, text, top=TOP + SIDE + 1, paper=WHITE):
        number = lettering(text, paper)
        self.sprite(middle - pictures[number].width // 2, top, number)

    def stop_sign(self):
        """Close beside the cab, so that it leaves the window at nearly one spot with any field of view."""
        x, z = to_world(self.eye, 300, 450)
        add(self.km, "'s", x, 0, z, 1, STOP)

    def pointer(self, middle, km, frame, rival):
        """An arrow over A, written in `km`, whose frame is `frame` to us. In `rival` it is over B."""
        left, y, z = self.point(middle - 16, TOP + 14)
        x, z = to_local(frame, (left, z))
        add(km, "'s", x, y, z, 4, ARROW)
        across, along = to_local(self.eye, to_world(rival, x, z))
        assert abs(across / along * DEPTH / PIXEL - (middle - 16 + SHIFT)) < 3
        self.label(middle, "A")
        self.label(middle + SHIFT, "B")


def view(exhibit):
    for degrees in range(110, 20, -10):
        x = round(DEPTH / PIXEL * math.tan(math.radians(degrees / 2)))
        for side in (-1, 1):
            exhibit.wall(side * (x - 1) - 1, TOP, 2, 67, plain(RED), behind=10)
            exhibit.label(side * (x - 3 - 6 * len(str(degrees)) - 1), str(degrees), top=TOP)
    exhibit.wall(-70, -20, 40, 40, plain(BLUE))


def sprites(exhibit):
    shown = [("4", card("F"), 4), ("2", card("F"), 2), ("2", card("FF", width=64), 2), ("SEM", None, 1)]
    for left, (caption, number, scale) in zip(SLOTS, shown):
        size = (32, 128) if number is None else (pictures[number].width, 32)
        width, height = (side * scale // 4 for side in size)
        x, y = left + (SIDE - width) // 2, TOP + SIDE - 4 - height
        exhibit.wall(x - 3, y - 3, width + 6, height + 6, plain(RED), behind=20)
        if number is None:
            exhibit.wall(x, y, width, height, plain(YELLOW), behind=10)
            add(exhibit.km, "'sem", *exhibit.point(x, y), 5, 1, 3)
        else:
            exhibit.sprite(x, y, number, scale)
        exhibit.label(left + SIDE // 2, caption)


def anchors(exhibit):
    for left, anchor in zip(SLOTS, (1, 2, 3, 7)):
        seventh = exhibit.point(left + 8, TOP + SIDE - 8) if anchor == 7 else (0, 0, 0)
        exhibit.wall(left, TOP, SIDE, SIDE, card("F"), anchor=anchor, seventh=seventh)
        exhibit.label(left + SIDE // 2, str(anchor))


def mirrors(exhibit):
    strip(exhibit.km, (0, 2200, 0), (0, 4600, 0), -550, 250, card("F"), stretch=(3, 1))
    for left, (m_v, m_u) in zip(SLOTS, ((1, 1), (-1, 1), (1, -1), (2, 1))):
        exhibit.wall(left, TOP, SIDE, SIDE, card("F"), 30 // abs(m_v), stretch=(m_v, m_u))
        exhibit.label(left + SIDE // 2, f"{m_v} {m_u}")


def order(exhibit):
    # Each pair in the order of the file. In the last two, the second card has a later km.
    for left, caption, pair, later in zip(SLOTS, "ABCD", ("NF", "FN", "FN", "NF"), (0, 0, 2000, 2000)):
        for letter, km in zip(pair, (0, later)):
            if letter == "N":
                exhibit.wall(left + 14, TOP + 14, 32, 32, card("N"), later=km)
            else:
                exhibit.wall(left + 2, TOP + 2, 32, 32, card("F", BLUE, WHITE), 21, behind=277, later=km)
        exhibit.label(left + SIDE // 2, caption)
    # Two cards in one plane, the red one first.
    exhibit.wall(SLOTS[0], TOP - 28, 24, 24, plain(RED))
    exhibit.wall(SLOTS[0] + 12, TOP - 22, 24, 12, plain(BLUE))


def black(exhibit):
    checks = texture(Picture(32, 32, lambda x, y: RED if (x // 4 + y // 4) % 2 else YELLOW))
    windows = Picture(32, 32, lambda x, y: WHITE).box(2, 12, 15, 30, None).box(17, 12, 30, 30, BLACK)
    windows = texture(windows.text(8, 2, "0", BLACK).text(23, 2, "1", BLACK))
    for left, tag, caption in zip(SLOTS, ("#t", "#t_prz", "'s"), ("#T", "PRZ", "'S")):
        exhibit.wall(left, TOP, SIDE, SIDE, checks, behind=10)
        if tag == "'s":
            exhibit.sprite(left, TOP, windows, 6)
        else:
            exhibit.wall(left, TOP, SIDE, SIDE, windows, 30, tag)
        exhibit.label(left + SIDE // 2, caption)
    exhibit.sprite(SLOTS[3], TOP, texture(Picture(32, 32, lambda x, y: y // 2 * 16 + x // 2)), 6)
    exhibit.label(SLOTS[3] + SIDE // 2, "PAL")


def curve(km):
    """The track swings out by SHIFT pixels, passes the exhibit and swings back."""
    swing = lambda side: [(400, side * 16_700)] * 12 + [(400, -side * 16_700)] * 12
    poses = steer(km, [(2000, 0), *swing(1), (12_400, 0), *swing(-1), (800, 0), (5600, 0)])
    add(km, "'k", 0, poses[-2][1], 0, poses[-2][1] + SPACING)
    line(km, poses)
    # The swing ends 11,600 units after the km.
    out = poses[25]
    exhibit = Exhibit(km, "7 CURVE", ahead(out, 4400))
    exhibit.pointer(54, km + 14_000, (0, 14_000, 0), ahead(out, 2400))
    exhibit.stop_sign()


def kilometre(km):
    """The track bends left, and no 'k follows. The whole kilometre comes 10 m before the stop."""
    poses = steer(km, [(1000, 0), *[(400, -9400)] * 4, (2 * SPACING - 2600, 0)])
    on_track = lambda odometer: ahead(poses[-1], odometer - km - 2 * SPACING)
    line(km, [*poses[:-1], on_track(KILOMETRE), poses[-1]])
    exhibit = Exhibit(km, "8 ONE KM", on_track(KILOMETRE + 2000))
    for middle, later in ((-102, KILOMETRE - 2000), (54, KILOMETRE + 1000)):
        exhibit.pointer(middle, later, on_track(later), (0, later - km, 0))
    exhibit.label(-78, "990 M", top=TOP - 4)
    exhibit.label(78, "1005 M", top=TOP - 4)
    exhibit.stop_sign()
    x, z = to_world(on_track(KILOMETRE), -1200, 0)
    add(km, "'s", x, 0, z, 2, lettering("1 KM", YELLOW))


def route():
    heading = lambda km, text: records.append((km, f"// {text}"))
    simple = {"1 VIEW": view, "2 SPRITES": sprites, "3 ANCHORS": anchors, "4 MIRRORS": mirrors, "5 ORDER": order, "6 BLACK": black}
    for i, (title, show) in enumerate(simple.items()):
        km = i * SPACING
        heading(km, title)
        straight(km)
        if i == 0:
            # The game begins at a station.
            add(0, "'z_z", 0, 0, 1)
            add(0, "'z_z", 0, 8000, 0)
            add(0, "'sem", 350, -240, 9000, 5, 5, 3)
        exhibit = Exhibit(km, title)
        show(exhibit)
        if i > 0:
            exhibit.stop_sign()
    heading(120_000, "7 CURVE")
    curve(120_000)
    # The authors advise a short piece after a curve.
    straight(160_000, 800, SPACING)
    heading(180_000, "8 ONE KM")
    kilometre(180_000)
    heading(220_000, "END")
    for km in range(220_000, 300_000, SPACING):
        straight(km)
    add(280_000, "'z_z", 0, 0, 1)
    add(280_000, "'z_z", 0, 12_000, 0)
    add(280_000, "'sem", 350, -240, 14_000, 1, 0, 3)
    return [text for _, text in sorted(records, key=lambda record: record[0])]


def own_palette():
    """Black twice, then from dark to light: if the game ignores it, ink and paper are still far apart."""
    cube = [(r, g, b) for r in range(0, 256, 51) for g in range(0, 256, 51) for b in range(0, 256, 51)]
    greys = [(level,) * 3 for level in range(10, 244, 6)]
    return sorted([BLACK, *cube, *greys], key=lambda c: (3 * c[0] + 6 * c[1] + c[2], c))


def palette_of(path):
    data = Path(path).read_bytes() if Path(path).is_file() else b""
    if data[:2] != b"BM" or data[10:18] != struct.pack("<II", 1078, 40) or len(data) < 1078:
        raise argparse.ArgumentTypeError(f"{path} is not a BMP with 256 colours")
    return [(r, g, b) for b, g, r in struct.iter_unpack("3Bx", data[54:1078])]


def save_bitmaps(files, palette):
    """Every bitmap gets the same palette, since the game's screen has only one."""
    @cache
    def index(pixel):
        if not isinstance(pixel, tuple):
            return pixel or 0
        return min(range(1, 256), key=lambda i: sum((a - b) ** 2 for a, b in zip(palette[i], pixel)))

    table = b"".join(bytes([b, g, r, 0]) for r, g, b in palette)
    for path, picture in files:
        pixels = bytes(index(pixel) for row in reversed(picture.rows) for pixel in row)
        header = struct.pack("<2sI4xIIiiHH4xI8xII", b"BM", 1078 + len(pixels), 1078, 40, picture.width, picture.height, 1, 8, len(pixels), 256, 0)
        path.write_bytes(header + table + pixels)


TRACK = texture(Picture(32, 32, lambda x, y: (204,) * 3 if x in (9, 22) else (102, 51, 0) if 5 < x < 26 and y % 8 < 3 else (130,) * 3))
STOP = texture(Picture(64, 64).box(30, 0, 34, 64, WHITE).box(4, 0, 60, 22, RED).text(32, 4, "STOP", WHITE, 2))
ARROW = texture(Picture(32, 32, lambda x, y: RED if abs(x - 15.5) < (5 if y < 16 else 32 - y) else None))

parser = argparse.ArgumentParser(description="Writes the probe route.")
parser.add_argument("folder", nargs="?", type=Path, default=Path(__file__).resolve().parent.parent / "probe")
parser.add_argument("--palette", type=palette_of, default=own_palette(), metavar="BMP", help="take the colours of one of the game's bitmaps")
options = parser.parse_args()

texts = {"trasa.dat": route()}
bitmaps = dict(enumerate(pictures)) | media.signals()
assert len(pictures) <= 80
# The game may count the list's lines, so the gap before the signals is filled with the first bitmap.
texts["tekstury.dat"] = [f"{i} probe{i if i in bitmaps else 0:02}.bmp" for i in range(max(bitmaps) + 1)]
options.folder.mkdir(exist_ok=True)
for name, lines in texts.items():
    (options.folder / name).write_bytes("".join(text + "\r\n" for text in lines).encode("ascii"))
save_bitmaps([(options.folder / f"probe{i:02}.bmp", picture) for i, picture in bitmaps.items()], options.palette)
