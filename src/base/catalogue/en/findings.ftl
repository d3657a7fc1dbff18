### What `validate` finds.

## Syntax

is-a-list = { $name } is a list of bitmaps or sounds, not a route
    .help = name the route's folder, or its trasa.dat
no-records =
    { $file } { $is_empty ->
        [true] is empty
       *[false] has no record in it
    }
    .help = a record is a line that begins with a tag, such as `#t` or `'s`
binary-kind =
    { $kind ->
        [bitmap] a bitmap
        [sound] a sound
       *[binary] a binary file
    }
not-a-list = { $file } is { binary-kind }, not a list
not-a-route = { $file } is { binary-kind }, not a route
    .help = name the route's folder, or its trasa.dat
zero-bytes = this line has zero bytes in it, so it is not text
unmarked-utf16 = this file is UTF-16 with no byte-order mark
    .help = save it as ANSI or UTF-8
appended-utf16 = the text from here on is UTF-16, as Windows PowerShell's `>>` appends it
    .help = delete that part, and add it with `| Add-Content` instead
appended-8-bit = the text from here on is 8-bit, but the file is UTF-16
    .help = delete that part, save the file as ANSI or UTF-8, and add it again
entry-number = the entry's number
no-file-name = this entry has a number but no file name
cut-short =
    this `{ $tag }` is cut short: it has { $found } of its { $total } fields, and ends before
    { $next }
    .help =
        it is written `{ $tag } { $names }`{ $has_points ->
            [true] , with all seven points, however few are corners
           *[false] {""}
        }
comma-in-number = { $field } has a comma in it: { $word }
    .help = separate fields with spaces, and write a fraction with a point
semicolon-in-number = { $field } has a semicolon in it: { $word }
    .help = { comma-in-number.help }
not-finite = { $field } is { $word }, which is not a finite number
    .help = the program that wrote it may have divided by zero
not-whole = { $field } must be a whole number, not { $word }
not-a-number = { $field } must be a number, not { $word }
number-too-large = { $field } is { $word }, beyond the limit of ±2147483648
byte-order-mark =
    { $file } is saved as { $encoding } with a byte-order mark, which the game will not read
lookalike-apostrophe = the game will not read { $text } as the apostrophe `'`
lookalike-minus = the game will not read { $text } as the minus sign `-`
lookalike-space = the game will not read a no-break space as a space
invisible-mark = the game will not read past this invisible mark, left by joining files
unknown-tag = { $word } is no tag, so this line is not read; { $hint }
did-you-mean = did you mean `{ $tag }`?
tag-or-comment = a tag has no space in it, and a comment begins with `//`
extra-fields = { $words } comes after the last field, and is ignored
    .help = put one record on each line, and `//` before a comment
stray-line = this line is no record, and is skipped
    .help = begin a comment with `//`
stray-list-line = this line is no entry, and is skipped
    .help = an entry has its number first, as in `7 dom.bmp`; begin a comment with `//`
wrapped-record = this record goes on over the next line

## Fields

out-of-range = { $field } must be { $expected }, not { $value }
value-range = from { $least } to { $most }
value-at-least = { $least } or more
value-positive = more than 0
zero-scale = { $field } must not be 0
zero-speed-limit = a limit of 0 km/h cannot be passed
bad-quality = { $field } must be a positive multiple of 4, not { $quality }
    .help = write { $fixed }
fixed-value = the `{ $field }` of a `{ $tag }` is always { $fixed }, not { $value }
wrong-far-corner =
    `nr_konca` is { $value }, but should be 3 × the number of the farthest corner, which is corner
    { $first }
    .help = write { $fixed }
zero-anchor = `nr_0` counts points from 1, so 0 is read as 1
unused-anchor =
    `nr_0` anchors the texture at point { $anchor }, but the polygon has { $count } corners
    .help = name a corner, or write the anchor as point 6 or 7

## Geometry

no-area = this polygon has no area: its corners are all on one line
no-texture-direction = the first three corners are on one line, so the texture has no direction
    .help = begin the polygon at another corner, or drop the one that is not needed
non-planar-polygon = a corner is { $off_cm } cm out of this polygon's plane
    .help = move it, or make the polygon of triangles
self-crossing-polygon = the edges of this polygon cross
    .help = list the corners clockwise
concave-polygon = this polygon is concave
    .help = split it into convex ones
sloping-level-polygon =
    a `#t_p` must be level, but this has corners at y = { $first } and y = { $other }
    .help = give all corners one y, or make it a `#t`
could-be-level = this `#t` is level, and the game would draw a `#t_p` faster
    .help = change the tag, and drop `JAKOSC`
slant-across-eye-level = this polygon is slanted and spans the driver's eye level
    .help = split it in two at y = 0
back-face = the driver only ever sees the back of this polygon
    .help = list its corners the other way round, clockwise as the driver sees them
duplicate-record = this record repeats line { $line }
obstacle = the train runs through this { $noun } at { $at }
no-ground = there is no track or ground under the train from { $from } to { $to }
    .help = lay some there, or mend the km or the turns that lead away from it

## Order

km-goes-back = `km` goes back by { $back_m } m from line { $line }
    .help = keep records in order of km, or mend line { $line } if its km is the mistyped one
painted-over-nearer = this is behind line { $line }, but the game will paint it on top
    .help = within a km, write far and outer things first
ground-painted-last = line { $line } lies under this, but the game will paint it on top
    .help = within a km, write the ground first
nearer-ground = the ground of line { $line } has a nearer km, so the game will paint it over this
    .help = end that ground where this begins, or cut this in two and give each part its ground's km

## Files. $list is `texture` or `sound`.

list-of = { $list } list
hidden-plan =
    this file is used and { $plan } is ignored, since the file was edited or not built from it
    .help = to use the plan, name its file
missing-list =
    { $file } is missing, so { $list ->
        [texture] placeholders are drawn
       *[sound] nothing is heard
    } for { entry-count }
    .help =
        name the game's folder with { setting-assets }, or a renamed list with
        { setting-list }{ or-stand-ins }
likely-list =
    { $name } looks like it: name it with { setting-list }, or the game's folder with
    { setting-assets }{ or-stand-ins }
or-stand-ins =
    { $list ->
        [texture] ; or have our own drawn with { setting-stand-ins }
       *[sound] {""}
    }
entry-count =
    { $list ->
        [texture] { texture-count }
       *[sound] { sound-count }
    }
texture-count =
    { $count ->
        [one] { $count } texture
       *[other] { $count } textures
    }
sound-count =
    { $count ->
        [one] { $count } sound
       *[other] { $count } sounds
    }
entry = { $list } { $number }
use-count =
    { $uses ->
        [one] { $uses } use
       *[other] { $uses } uses
    }
renamed-list = this is taken as the { list-of } of { $name }, since it is named after it
    .help = to use another, name it with { setting-list }
ambiguous-list = { $file } is used as the { list-of }, but { $unused } could be meant
    .help = name the right one with { setting-list }
unlisted-texture = texture { $number } is not in the texture list ({ use-count })
unlisted-sound = sound { $number } is not in the sound list ({ use-count })
missing-file = { $file } is missing (number { $number }, { use-count }, the first on line { $line })
    .help =
        { name-the-game }{ $is_sound ->
            [false] , or have one of ours drawn with { setting-stand-ins }
           *[true] {""}
        }
name-the-game = if it is one of the game's own, name the game's folder with { setting-assets }
unlisted-signal-picture =
    this semaphore needs texture { $number }, which is not listed ({ use-count })
    .help = { name-the-game }
missing-signal-picture =
    this semaphore needs texture { $number }, which is { $file } and is missing ({ use-count })
    .help = { name-the-game }
unreadable-file = { $file } cannot be read: { $cause }
unreadable-sky = the sky, `{ $file }`, cannot be read: { $cause }
unsupported-bitmap = { $name } is { $oddities }, which the game may not load
    .help =
        save it as an 8-bit, uncompressed Windows bitmap, with sides that are powers of two up to
        256
index-past-palette =
    { $name } has { $pixels ->
        [one] { $pixels } pixel
       *[other] { $pixels } pixels
    } with an index past its palette of { $colours ->
        [one] { $colours } colour
       *[other] { $colours } colours
    }, drawn black
    .help = repaint them, and save it with a full palette of 256 colours
solid-background =
    the background of { $file }, { $colour }, is not index 0, so line { $line } shows it as a solid
    box
    .help = make that colour the first of the palette, and save it with 256 colours
unsupported-sound = { $file } is { $oddity }, which the game may not play
    .help = save it as 8-bit or 16-bit PCM
path-outside-folder = { $file } leads outside the route's folder, so it is not read
    .help = copy the file beside the route, or name its folder with { setting-assets }
listed-twice = { entry } is already listed on line { $line }
unused-entry = no record uses { entry }, { $file }

## Sections

bad-status = `status` must be 1 to begin a { $section } or 0 to end it, not { $status }
section-without-start = this ends a { $section }, but none has begun
    .help = begin it earlier with `{ $tag } km x z 1`
section-without-end = this { $section } never ends
    .help = end it with `{ $tag } km x z 0`
nested-section = this { $section } begins inside the one that line { $line } began
stop-without-current =
    this stop zone is in the no-current section of line { $line }, so the train could not start
    again

## Signals

aspect-mismatch =
    this semaphore announces { $told }, but the next one, on line { $line }, shows { $found }
unannounced-stop = this semaphore shows green, but the next, on line { $line }, is always red
    .help = write 1 to announce stop
unannounced-hold =
    this semaphore does not announce stop, but the next, on line { $line }, is held at red
    .help = write 1 to announce stop
held-without-stop-zone = this semaphore is held at red for a stop, but no stop zone comes before it
    .help = add a pair of `'z_z` markers, or write 3 to show its aspect
braking-distance =
    the train needs { $needed_m } m to slow from { $from } to { $to } km/h, but its warning on line
    { $line } is only { $room_m } m before this
    .help = move them apart, or lower the speed before the warning
missing-magnet =
    this semaphore has no SHP magnet, though { $others ->
        [one] { $others } other has
       *[other] { $others } others have
    } one
    .help = put `'z_shp km x z 1` about 200 m before it

## Curves

unclosed-curve =
    no `'k` closes this curve of { $turns ->
        [one] { $turns } turn
       *[other] { $turns } turns
    }, which begins on line { $line }
    .help = end it with `'k km x1 z1 x2 z2`: a point on the track, and one ahead of it
correction-jerk = this `'k` jerks the train by { $shift_cm } cm and { $turn_deg }°
correction-jump = this `'k` throws the train by { $shift_cm } cm and { $turn_deg }°
    .help = the route's map shows where the train runs
marker-behind = this marker is already { $late_m } m behind the train when its turn comes
    .help = write a curve's markers in the order in which the train meets them
km-inside-curve =
    km { $km } is inside the curve of km { $curve } ({ $records ->
        [one] { $records } record
       *[other] { $records } records
    })
    .help = write them in the frame of km { $curve }, or move them past the curve's last marker
sharp-curve = this curve has a radius of { $radius_m } m, and may be taken at { $speed_kmh } km/h
    .help = widen it, or put a `'z_p` of about { $fitting_kmh } km/h before it

## Using a faulty route

unknown-rule = there is no rule called { $name }
nearest-rule = the nearest is `{ $meant }`; { all-rules }
all-rules = `mechanik explain` lists them all
and-copied = { $fault }; the line is copied as it is
and-skipped = { $fault }; it is skipped
refused-number = { $file } has a number past the limit
refused-empty = { $file } has no record that can be read
refused-strict =
    { $file } has { $errors ->
        [one] { $errors } error
       *[other] { $errors } errors
    }, so with { setting } nothing is written
refused-unread = { $file } cannot be read whole, so nothing is written

## Hints

known-tags = the tags are { $tags }

## OpenBVE's plugin

openbve-short = OpenBVE refuses a file of under { $least } lines, and this one has { $count }
    .help = add blank lines at its end
openbve-no-list = OpenBVE cannot load a route without { $name } beside it
    .help = `mechanik convert --format dat` writes a folder with both lists; one may be empty
openbve-list-line = OpenBVE cannot load a list with this line
    .help = each line must begin with its number, and have no comment
openbve-list-twice = OpenBVE cannot load a list that has { $number } twice
openbve-path = in OpenBVE the train is up to { $worst_m } m off its track, from { $from } to { $to }
    .help = `mechanik convert --format openbve` writes a route that it follows exactly
openbve-semaphore = in OpenBVE this semaphore stands { $off_m } m from its place
    .help = write it under the last multiple of 100 m before it
openbve-hidden = in OpenBVE the polygon on line { $line } hides this one, or flickers through it
    .help = move this one a few units towards the driver's eye
openbve-drop = in OpenBVE the train drops { $drop_m } m through the ground at { $at }
    .help = give some polygon exactly that km
openbve-signals = OpenBVE's plugin sets no limit at a semaphore, and gives a hold to the next one
    .help = `mechanik convert --format openbve` keeps them
openbve-dropped = OpenBVE's plugin ignores every `{ $tag }` ({ $count } here)
openbve-refused =
    OpenBVE's plugin reports an error for every `{ $tag }` ({ $count } here), and goes on without it
openbve-heading =
    here the line has turned so far from its start that OpenBVE's train runs 0.5 to 1.45 m right of
    the track's middle
    .help = `mechanik convert --format openbve` writes a route that it follows exactly
