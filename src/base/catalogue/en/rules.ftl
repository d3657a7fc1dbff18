### What `explain` says of each rule.

## Each rule in one line, and why it matters

rule-no-records = A file with no record at all.
    .reason = It is empty, or it is not a route file: a list, perhaps, or only comments.
rule-not-text = A file or a line that is not text.
    .reason =
        Zero bytes mean that the file is a bitmap or another binary file, or that it was damaged.
        Such lines are skipped.
rule-mixed-encoding = UTF-16 text in a file that is not marked as UTF-16, or the reverse.
    .reason =
        Windows PowerShell's `>>` appends UTF-16 to any file. Neither the game nor an editor can
        read the result, and the records in that part are lost.
rule-malformed-record = A record or list entry that cannot be read.
    .reason =
        It has too few fields, or one that is no number. The game does not check, and may hang. We
        skip the record and read the next one normally. The fix turns decimal commas into points,
        where the number of fields leaves no other reading. It leaves `1,500`, which may be a
        thousand and a half, and a line that `cut` or `join` has marked as moved.
rule-number-too-large = A number beyond ±2147483648.
    .reason =
        That is over 10,000 km, and more than the game's numbers hold. It is one of our limits, so
        every command refuses the route with exit code 2.
rule-byte-order-mark = A file saved with a byte-order mark, or as UTF-16.
    .reason =
        Notepad and PowerShell do this. The game takes the mark for part of the first line, and
        cannot read UTF-16 at all. The fix saves the file as UTF-8 with no mark.
rule-lookalike-character =
    A curly apostrophe, a typographic minus, a no-break space or an invisible mark.
    .reason =
        They come with text that was copied from a web page or a word processor; the format's own
        description prints ‘ for the apostrophe. We read them as what they look like, and the game
        does not.
rule-unknown-tag = A line that looks like a record but has no known tag.
    .reason =
        It begins with `'` or `#`, or with a tag that has lost its apostrophe. The line is skipped.
rule-extra-fields = Words after the last field.
    .reason =
        They are ignored. Often a field is there twice, a number has a space in it, or a `#t_p` has
        the `JAKOSC` that only the other polygons take.
rule-stray-line = A title or another line that is no record.
    .reason =
        The game skips it, and so do we. Marked as a comment, it cannot be mistaken for a record.
rule-wrapped-record = A record that goes on over several lines.
    .reason =
        We read on while the lines begin with a number. Mail programs wrap long lines so, and other
        readers may not follow.
rule-out-of-range = A code or a value that the format does not allow.
    .reason =
        `ile` is 3 to 5, `nr_0` up to 7, `pr_z` and `pr_na` 0 to 5, `typ_sem` 1 or 3, `petla` and
        `hz_v` 0 or 1, and `glosnosc` 0 to 128. A speed, a sprite's scale and a texture number are
        not negative, and a sound number is -1 or more. A record whose corners, anchor, scale,
        aspect or speed is wrong in this way is left out of the world.
rule-zero-scale = A zero `dlugosc`, `m_v`, `m_u` or sprite scale.
    .reason =
        Drawing divides by each of them. A negative `m_v` or `m_u` is fine: it mirrors the texture.
rule-zero-speed-limit = A speed limit of 0.
    .reason =
        No train can pass it without a penalty. To end a route, use a red semaphore or a stop zone.
rule-bad-quality = A `JAKOSC` that is not a multiple of 4.
    .reason =
        The format's authors require it. It only tunes the game's perspective error, so the fix
        rounds it up.
rule-fixed-value = Another value in a field that has only one.
    .reason =
        A sound marker's `k` is always 5, and an SHP magnet's `status` always 1. What the game does
        with anything else is unknown.
rule-wrong-far-corner = A `nr_konca` that does not name the farthest corner.
    .reason =
        It is 3 × the number of the corner with the greatest z, and the game may drop the polygon
        while it is still in view if it names another. Whether corners count from 0 or from 1 there
        is unknown, so both pass.
rule-unused-anchor = A `nr_0` that names a corner which the polygon does not have.
    .reason =
        The texture is then anchored at whatever was written there, usually zeros. Points 6 and 7
        are meant for an anchor that is no corner. An anchor of 0 is read as 1.
rule-degenerate-polygon = A polygon with no area, or whose first three corners are on one line.
    .reason =
        The first cannot be seen. The second has no texture directions, since they come from those
        three corners.
rule-non-planar-polygon = A polygon whose corners are not in one plane.
    .reason =
        The format's authors require it for the texture to be right. Up to 1 cm passes, for
        rounding.
rule-self-crossing-polygon = A polygon whose edges cross.
    .reason = Two of its corners are swapped.
rule-concave-polygon = A polygon with a dent in it.
    .reason =
        We draw it as written, but a scanline renderer like the game's fills only convex shapes
        rightly. A dent of up to 1 cm passes.
rule-sloping-level-polygon = A `#t_p` that is not level.
    .reason = The game draws it with a method that works for horizontal polygons only.
rule-could-be-level = A level `#t` that could be a `#t_p`.
    .reason = The game draws a `#t_p` faster, and its authors ask for one wherever it will do.
rule-slant-across-eye-level = A slanted polygon that reaches both above and below the driver's eye.
    .reason =
        The format's authors forbid a polygon that is not vertical to cross the y axis, which we
        read as spanning y = 0.
rule-back-face = A polygon that the driver only ever sees from behind.
    .reason =
        Corners go clockwise as the driver sees them. We draw both sides of a face, but the game may
        not, and the texture is mirrored. A face that is truly turned away, such as the far wall of
        a house, is better left out.
rule-duplicate-record = A record that repeats an earlier one exactly.
    .reason =
        It costs the game time, or acts twice. Usually a block was pasted and its km was not
        changed. The fix deletes the repeat, and keeps its comment. For an `'o` that moves the path,
        so it is safe only if the curve's `'k` shows that the train turns too far.
rule-obstacle = A wall or a sprite that the train runs through.
    .reason =
        The train is taken to fill the space from the middle of the track to the driver, and from 1
        m above the rails to the driver's eye. Transparent texels do not count, so a catenary mast
        may reach over the track; nor does anything at the very end of the route, where a buffer
        stop belongs.
rule-no-ground = A stretch of over 25 m with no track or ground under the train.
    .reason =
        The train runs through the air. Usually a block is missing or has the wrong km, or the turns
        lead away from the track. A route with no ground at all is passed over, and so is what lies
        past the red that ends the run. Scenery may reach 200 m past the last track.
rule-km-goes-back = A km that is more than 50 m less than one before it.
    .reason =
        The format's authors ask for near things first, and allow only small slips. The game may
        miss a record that comes late.
rule-paint-order = A record that the game will paint over something that is in front of it.
    .reason =
        The game paints a km's records in file order, so what is behind must come first. We compare
        each with the few just before it, as seen from 30 m before both. It paints far kms first, so
        a km's ground also covers the track or platform of a later km that it reaches under by over
        half a metre. `render --order paint` shows the effect.
rule-hidden-plan = A route file that is taken in place of the plan beside it.
    .reason =
        A folder with a line.toml stands for that plan only while it has no route file, or an
        unchanged build. Once the route file is edited by hand, changes to the plan no longer show.
rule-missing-list = Textures or sounds in use, and no list of them.
    .reason =
        A route that is shipped alone uses the game's lists, and `--assets` names the folder that
        has them. `--textures` and `--sounds` name lists that were renamed. Until then textures are
        drawn as a placeholder.
rule-renamed-list = A list that is used because it is named after the route file.
    .reason =
        Add-ons rename their lists so that they can lie beside the game's. We take s80_text.dat or
        tekstury_s80.dat for s80.dat, before any tekstury.dat. The game reads only the usual names,
        and `convert` to a folder writes those.
rule-ambiguous-list = Two files that could each be the route's list.
    .reason =
        With the wrong one, every number still finds a bitmap, and forests become houses. Either
        several lists are named after the route, or the list is borrowed from `--assets` while the
        route's own folder has one under another name.
rule-unlisted-texture = A texture number that is not in tekstury.dat.
    .reason = The game has nothing to draw there. It is reported once, at its first use.
rule-unlisted-sound = A sound number that is not in dzwieki.dat.
    .reason = The game has nothing to play there. It is reported once, at its first use.
rule-missing-file = A listed bitmap or sound that is in use and is not there.
    .reason =
        Add-on routes ship only their new files and use the game's for the rest, so this is a doubt
        and not an error. Names are matched without regard to case.
rule-missing-signal-picture = An aspect whose picture is not listed or not there.
    .reason =
        The game takes the pictures of semaphores from textures 80 to 92, and a flashing aspect
        needs two. We draw our own in their place.
rule-unreadable-file = A bitmap or a sound that is damaged, or is another kind of file.
    .reason =
        A bitmap with a side of over 4,096 pixels is refused too, as are those past 256 megapixels
        in all, and sounds past 128 million samples. We draw a placeholder instead.
rule-unsupported-bitmap = A bitmap that we can read and the game may not.
    .reason =
        Every bitmap that the game is known to load is an 8-bit, uncompressed Windows one, with
        sides that are powers of two up to 256.
rule-index-past-palette = A bitmap with pixels whose colour is not in its palette.
    .reason = We draw them solid black, as Pillow and ffmpeg do. What the game draws is unknown.
rule-solid-background =
    A bitmap of a sprite, a semaphore or a `#t_prz` whose background is not index 0.
    .reason =
        Only palette index 0 is clear, so the picture shows in a solid box. Picture editors often
        reorder the palette when they save. The background is taken to be one colour that fills most
        of the top row and a tenth of the whole, unless it only frames a board.
rule-unsupported-sound = A sound that we can play and the game may not.
    .reason =
        A sound card of its time took plain PCM of 8 or 16 bits, and nothing suggests that the game
        decodes anything else.
rule-path-outside-folder = A listed name that leads out of the route's folder.
    .reason =
        It would work on one computer only, and a route from a stranger could use it to copy your
        files into what we write. Such a file is never read, and nor is one behind a link that leads
        out.
rule-listed-twice = A number that a list has twice.
    .reason = Only one of the two files can be used. We take the later.
rule-unused-entry = A listed bitmap or sound that no record uses.
    .reason =
        It need not be shipped with the route. The pictures of semaphores are exempt, and so is a
        list that comes from `--assets` or serves several routes in one folder.
rule-bad-status = A section marker whose status is neither 1 nor 0.
    .reason = 1 begins a section and 0 ends it. We ignore a marker with any other value.
rule-section-without-start =
    The end of a stop zone, horn section or no-current section that never began.
    .reason =
        Markers pair up in the order in which the train meets them, whatever their order in the
        file.
rule-section-without-end =
    A stop zone, horn section or no-current section that begins and never ends.
    .reason =
        A horn or a stop is then never asked for, and a train in a no-current section never gets its
        power back.
rule-nested-section = A section that begins inside another of its own kind.
    .reason =
        The first end closes both, so an end is probably missing. Sections of different kinds may
        overlap.
rule-stop-without-current = A stop zone that overlaps a no-current section.
    .reason = A train that stops there has no power to start again.
rule-aspect-mismatch = A `pr_na` that is not what the next semaphore shows.
    .reason =
        The driver is told one thing and finds another. Announcing stop for a held semaphore is
        right, since it is red on the approach. 40 and 60 km/h are announced by the same lamp, and
        dark semaphores are passed over. The fix trusts the next semaphore, though that may be the
        wrong one.
rule-unannounced-stop = A `pr_na` of 0 before a semaphore that is always red.
    .reason =
        With `pr_na` 0 the upper lamp is green, so the driver meets the red at speed. The fix writes
        1.
rule-unannounced-hold = A semaphore that does not announce stop before a held one.
    .reason =
        A held semaphore is red on the approach, whatever it shows after the station stop. The fix
        writes 1 for `pr_na`.
rule-held-without-stop-zone =
    A held semaphore with no stop zone between it and the semaphore before.
    .reason =
        `typ_sem` 1 stays red until the train has stopped at a station. With no station, the game
        may never clear it.
rule-braking-distance =
    A red or a lower limit that the train cannot brake for from the warning before it.
    .reason =
        A semaphore's warning is the semaphore before it, and a speed marker's is the last semaphore
        or speed marker. The train passes the warning as fast as the limits and its last stop allow,
        and then brakes at full service. `--train` chooses it.
rule-missing-magnet = A semaphore with no SHP magnet, on a route where at least half have one.
    .reason =
        A magnet belongs about 200 m before a main semaphore; one from 400 m before it to 20 m after
        counts. None is expected where the train sets off: at a held semaphore, or within 200 m
        after a stop zone or the start.
rule-unclosed-curve = A run of `'o` with no `'k` after it.
    .reason =
        The game's turns are not exact, and without a correction the train drifts off the track. A
        run ends at a straight of over 200 m. The fix adds a `'k` where the last turn leaves the
        train, which is wrong if turns are missing too.
rule-correction-jerk =
    A `'k` that moves the train by over 5 cm, or turns it by over a quarter of a degree.
    .reason =
        The driver sees the world jump. The `'o` markers before it do not bring the train to where
        the `'k` says that it is.
rule-correction-jump = A `'k` that moves the train by over 5 m.
    .reason =
        The train has left the track before it. Turns are missing or go the wrong way, or the
        correction is written for another km.
rule-marker-behind = An `'o` or `'k` that the train has already passed when its turn comes.
    .reason =
        They act in order of km and then of the file, and one that is behind acts at once, in the
        wrong place. Up to 10 cm passes.
rule-km-inside-curve =
    A km that falls between the first and the last marker of an earlier km's curve.
    .reason =
        Which way such a km's frame points is not documented. We take the curve's frame moved
        straight on, so its records do not follow the track. Give everything along a curve the
        curve's own km.
rule-sharp-curve = A curve that is far too sharp for its speed limit.
    .reason =
        At the limit, or the train's top speed, it pulls sideways by over 7 m/s², and a real train
        would overturn. That is a radius under 133 m at 110 km/h. Railways allow about 1.5 m/s², but
        routes bend harder than they do: the one published curve has a radius of 146 m.

## The rest of an explanation

level-fixable = { $level }, fixable
level-unsafe = { $level }, unsafe fix
example-bad = Bad
example-good = Good
sample-damaged = damaged
sample-appended = after `>>` in Windows PowerShell
sample-marked = saved as UTF-8 with a mark
sample-bitmap = { $bits }-bit, { $side } × { $side }
sample-indexed = 2 colours, and pixels of index { $index }
sample-figure = a figure on a background of index { $background }
sample-wave = a sound
sample-compressed = an ADPCM sound
group-Syntax = Syntax
group-Fields = Fields
group-Geometry = Geometry
group-Order = Order
group-Files = Files
group-Sections = Sections
group-Signals = Signals
group-Curves = Curves
manual-title = Rules
manual-about = Every rule of `mechanik validate`, as `mechanik explain` prints them.
manual-levels = [validate.md](validate.md) says how to change a rule's level.
manual-columns = | rule | level | finds |

## Plans

rule-plan-mistake = A mistake in a plan, which keeps it from being built.
    .reason =
        Its wrong keys, values and files, and the things that have no room, are reported at once, up to
        1,000. Room is not checked while the length of a stretch is in doubt. With no route to check, this rule cannot be
        turned off, and the exit code is 2.

## OpenBVE's plugin

group-OpenBve = OpenBVE, only with `-W openbve`
sample-long = and 800 blank lines
sample-crowded = 2,000 such polygons
rule-openbve-short = A route file that is too short for OpenBVE.
    .reason = Its plugin takes a file of under 800 lines for a module, and does not offer it.
rule-openbve-list = A list that keeps OpenBVE from loading the route.
    .reason =
        Its plugin needs both lists beside the route, and fails on a comment, a title, an indented
        line or a repeated number in one.
rule-openbve-path = A stretch on which OpenBVE's train leaves the track.
    .reason =
        Its plugin turns the train only at the marker after an `'o`, and turns the scenery only at a
        `'k` that it rounds to 100 m. So follow each `'o` by one of angle 0, and after a turn begin
        the next km at a multiple of 100 m, with `'k km 0 0 0 2000`.
rule-openbve-semaphore = A semaphore that OpenBVE puts in another place.
    .reason =
        Its plugin adds z to the km, and measures x in the frame that it has there. In a curve that
        may be another one.
rule-openbve-hidden = A polygon that an earlier one hides in OpenBVE.
    .reason =
        Its plugin puts each polygon 0.35 mm lower than the one before, so grass covers the track
        that lies in its plane. One unit of height outlasts 14 polygons. Walls in one plane flicker.
rule-openbve-drop = A whole kilometre at which OpenBVE's train drops through the ground.
    .reason =
        Unless a record has that km, its plugin puts the train there as low as the last polygon of
        the file.
rule-openbve-ignored = Markers that OpenBVE's plugin does not heed.
    .reason =
        No way of writing them helps. `mechanik convert --format openbve` writes a route in its own
        format, which has most of them.
rule-openbve-heading = A line that turns more than 69° from its first heading.
    .reason =
        Its plugin makes up for the driver's seat by moving all scenery 0.7 m in one fixed
        direction, which is right only while the line runs as it began. No way of writing the route
        helps.
