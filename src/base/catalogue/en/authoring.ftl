### Plans, and the commands that write records.

## Building


## Straights and curves

straight-too-short = the length of a straight must be at least 5 mm, one route unit
curve-before-start = a curve cannot begin at { $at }, before the start
curve-radius = the radius must be from { $least } to { $most } m
curve-go-left = to go left, make the angle or the shift negative
curve-negative-lead = the lead is a length, and cannot be negative
curve-too-short = the curve is too short to draw: under { $least_m } m
    .help = give it a greater radius, angle or shift
curve-angle = the angle must be from -{ $most_deg }° (left) to { $most_deg }° (right), and not 0
    .help = for a longer turn, put two curves one after the other
curve-shift = the shift must be at most twice the radius, { $most_m } m, to either side, and not 0
records-too-far =
    the records would reach past the limit for a number in a route: ±{ $most } units, or
    { $farthest }
records-too-many = the records would pass the limit of { $limit } MiB for a file
curve-in-the-way =
    { $file } has a curve from { $start } to { $end }, in the way of new track from { $from } to
    { $to }
    .help =
        leave out { $front ->
            [library] the `{ $name }` option
           *[command] --{ $name }
        } to go on from the route's end

## Repeats, lists and textures

part-is-empty = { $file } has no record
every-too-small = { setting } must be at least 5 mm, one route unit
count-too-small = { setting } must be at least 1
no-copy-fits = no copy fits between { $at } and { $until }
    .help =
        say where the first one goes with { $front ->
            [library] the `at` option, or how many with the `count` option
           *[command] --at, or how many with --count
        }
list-would-hide = { $file } uses { $list }s but has no list, and a new one would hide the game's
    .help = name the game's folder with { setting-assets }
damaged-utf16 = { $file } is damaged UTF-16
    .help = save it again from an editor
bitmap-sides = a bitmap's sides must be powers of two, up to { $most }
texture-resized = texture { $number } was { $x } × { $y }, so it changes its size in the world
old-texture-missing =
    the old texture { $number } was not found, so the new one may have another size in the world

## Joining

join-code-pages = the routes are in different code pages, and their stations' names fit no one
    .help = name the code page of those that are not UTF-8 with { setting-encoding }
join-mixed-pages =
    { $first_file } was read as { $first } and { $other_file } as { $other }; each line keeps its
    bytes, so an editor will show some letters wrongly
join-other-sky = the sky of { $name } differs from that of { $owner }, which is kept
join-other-signals =
    the signal pictures of { $name } differ from those before it, which are kept: { $numbers }
join-no-way = no modules lead from { $first } to { $last } with signals that agree
    .help = each module's last `pr_na` must be what the next one's first semaphore shows
join-too-short = the shortest route from these modules is { $least } long
    .help = ask for a longer one
join-left-out = { $name } is left out: it has a permanent red, or no length
join-ends-early = no module's signals let the route go on past { $total }
join-semaphore = the semaphore at { $at } ({ $file }:{ $line })
join-gap =
    { $name } has no track or ground for its first { $first }, so the joined route has nothing from
    { $start } to { $end }; `mechanik cut` makes a module that begins at 0
join-aspects =
    aspects disagree across a seam: { $before } announces { $told }, but { $after } shows { $found }
join-red = { $red } is a permanent red, so a run ends early there; give it a `pr_z` from 2 to 5

## Importing a picture

picture-damaged = it is damaged or cut short
pcx-damaged = it is damaged, or a rare kind of PCX file; save it as PNG
picture-past-limit = it is { $x } × { $y } pixels, past the limit of { $limit }; save a smaller copy
limit-of-side = { $most } for a side
limit-of-pixels = { $most } megapixels
limit-of-memory = { $most } MiB when unpacked
picture-unknown = it is not a PNG, a JPEG or a BMP, nor a WebP, a GIF or a PCX
picture-unread-format =
    it is { $format ->
        [AVIF] an AVIF
        [tiff] a TIFF or raw
       *[other] a { $format }
    } picture; save it as JPEG, or as PNG if it has clear parts
nothing-between = there is nothing between { $from } and { $until }
starter-title = My line

## Plans: keys and values. What a key is in, and what a value must be, are genitive in Polish.

of-plan = a plan
of-stretch = a stretch
of-station = a station
of-straight = a straight
of-curve = a curve
of-thing = a thing
of-kind = the kind `{ $name }`
expected-stretches = stretches, each under [[line]]
expected-stretch = a stretch under [[line]]
expected-files = a table of names and files
expected-list = a list in [ ]
expected-things = a list of things, each in {"{"} {"}"}
expected-size = three numbers: [length, depth, height]
expected-plain-text = plain text on one line
expected-whole = a whole number
plan-key-too-low = { $key } must be above the first [ ] heading, since it is a key of the whole plan
plan-many-files = this is past the limit of { $most } in [{ $table }]
plan-shapeless = a stretch needs `station`, `straight_m` or `curve_deg`
plan-straight-length = a straight's length is its `straight_m`
plan-two-shapes = a stretch cannot have both `{ $first }` and `{ $second }`
    .help = write [[line]] above each stretch
plan-left-curve = a curve to the left has a negative `curve_deg`
plan-short-curve = this curve is under { $least_m } m long
    .help = give it a greater angle or radius
plan-too-long = this takes the line past the limit of 1,000 km
plan-past-stretch = this is past the end of its stretch, which is { $length_m } m long
plan-unlooped-length = only a sound with `loop = true` has a length
plan-decimal-point = a decimal has a point, not a comma: 1.5
plan-count-needs-every = `count` needs `every_m`
plan-empty-word = { $key } is empty
plan-write-key = write `{ $name }`
plan-top-key = it is a key of the whole plan, and goes above the first [[line]]
plan-other-stretch-key =
    it belongs to another kind of stretch; a curve's length follows from its radius
plan-missing-key = `{ $name }` is missing here
plan-no-stretch = this plan has no stretch
    .help = add `[[line]]`, and under it `straight_m = 1000`
plan-too-short = a line must be at least { $least_m } m long
plan-raised-limit = a `limit` cannot raise this stretch's { $limit_kmh } km/h
    .help = make that part a stretch with its own `limit_kmh`
plan-curved-length = a station on a curve is as long as its arc
    .help = leave `length_m` out; `platform_m` gives the platform's length
plan-long-platform = this platform is longer than its station, which is { $length_m } m
plan-many-wagons = this siding has room for { $most } at most
    .help = it needs a `length_m` of at least { $least_m }
plan-overlap = this { owner } overlaps the { other-owner } on line { $line }
    .help = move it on by at least { $by_m } m
plan-no-room-beside = the ground here is too narrow for this { owner }
    .help = put it on the other side, or where the line is straighter
plan-no-spare-track = track { $track } is too short for this train, or is the one that the driver uses
    .help = tracks count from the right; give the stretch more `tracks`, or move the train off the turnouts
plan-one-track = a standing train needs a track of its own, and here there is only the driver's
    .help = give the stretch `tracks = 2`, or move the train off the turnouts
expected-table-of = a table with { $keys }
of-key = `{ $name }`
plan-past-end = this reaches past an end of the line
    .help = move it, make it shorter, or make the line longer

## Plans: files

plan-sound-number = a key of [sounds] is the sound's number
plan-unused-picture = nothing uses the picture { $picture }
    .help = to replace the built-in one, write `{ $meant }`
plan-missing-file = { $file } is not there
    .help = files are sought from the plan's folder
plan-outside-file = { $file } is outside the plan's folder
    .help = copy it into that folder, or one below it
plan-unknown-wall = there is no wall called { $name }
plan-name-the-file = give the file a name under [textures], and write that name here
plan-nearest-wall = add it to [textures]; the nearest is { $nearest }
plan-walls = add it to [textures], or write { $walls }
board-letter = a name board cannot show `{ $letter }`: it takes one Latin alphabet, or Cyrillic
board-full = a name board has room for { $most } letters
part-unreadable = this line of a part cannot be read at { $word }
    .help = `mechanik parse` on this file says why
part-steers = this record steers the train, which a part cannot do
    .help = write a curve as a stretch of the plan
part-unlisted = this record uses { entry }, which the plan lacks
    .help = add `{ $number } = "FILE"` to [{ $list }s]

## Plans: room. `$owner` and `$other` are what has the ground.

owner = { $owner }
other-owner = { $other }
plan-collision = this { owner } at { $at_m } m collides with the { other-owner } on line { $line }
    .help = move one of them; the ground is taken { $taken }
taken-along = from { $from_m } to { $to_m } m of this stretch
taken-before = at the end of the stretch before
taken-across = at `beside_m` { $from_m } to { $to_m }
taken-both = { $along }, { $across }
plan-many-records = this takes the route past the limit of { $most } records
    .help = repeat it less often
plan-many-loops = more than { $most } sounds loop here at once
plan-slow = by here a run has taken over { $hours } hours
    .help = raise the limits, or make the line shorter
plan-meets-itself =
    at { $at } the line comes within { $apart_m } m of where it was at { $earlier }, in the stretch
    on line { $line }
    .help = turn less, or on a greater radius
plan-short-station = this station is too short for { $what }
    .help = it needs a `length_m` of at least { $least_m }
station-loop = its loop
station-platform = its platform
plan-off-ground = this building stands past the edge of the ground
    .help = its back wall must be within { $reach_m } m of the track
plan-stranded = a train stops within { $run_up_m } m of this section, and could be stranded in it
    .help = move it away from the platform, or from the end of the line
plan-gaps-near = this is within { $run_up_m } m of the no-current section on line { $line }
    .help = move them apart, so that a train can gather speed between them
plan-cannot-coast = at { $kmh } km/h a train could not coast through this section
    .help = it needs a limit of { $least_kmh } km/h from { $run_up_m } m before it to as far past it

## Plans: semaphores

move-back = move it back by at least { $by_m } m
move-on = move it on by at least { $by_m } m
move-away = put it in another stretch, or remove it
semaphore-in-station = a station has its own semaphores
semaphore-outside = put this one in the stretch before or after it
semaphore-obstructed = this semaphore stands in the { other-owner } on line { $line }
semaphore-past-end = this semaphore stands past the permanent red that ends the line
semaphores-near = this puts two semaphores only { $apart_m } m apart
semaphores-need = they need { $least_m } m: { $advice }
plan-would-have = the route would have the fault `{ $rule }` here: { $fault }
plan-explain = `mechanik explain { $rule }` says more
plan-not-drivable =
    with the markers of its parts, the built-in driver cannot finish the line without a penalty
join-openbve =
    in OpenBVE's plugin the train will leave the track from { $at }, since { $name } begins at
    { $start }; cut the part before it at a multiple of 100 m, or use `convert --format openbve`
cut-openbve =
    in OpenBVE's plugin the train will leave this module's track from { $at }; begin the cut at a
    multiple of 100 m, or use `convert --format openbve`
