### Reading routes, their bitmaps and their sounds, and showing them.

## Archives

not-a-zip = it is not a zip, or is damaged ({ $cause })
zip-too-large = { $name } unpacks to more than the limit of 1 GiB
other-archive = { $name } is packed as { $format }, and only zip is read
    .help = unpack it, with 7-Zip for example, and name the folder
is-a-program = { $name } is a program, not a route
    .help = name the route's folder, or its trasa.dat
zip-member-too-long = it is longer than the zip says
nested-zips = { $name } is past the limit for zips in one zip: 1 GiB unpacked, and { $depth } deep

## Finding a route

link-outside = { $name } is a link that leads outside the route's folder
    .help = name its folder with { setting-assets }
several-routes = { $path } holds { $count } routes: { $names }
    .help = choose one with { setting-route }
no-such-route = { $path } has no route called { $wanted }
    .help = it holds { $names }
no-plan = { $path } has no { $plan }
    .help = name the plan's file
no-route = { $path } holds no route
    .help = a route is trasa.dat, or another .dat file with records in it
off-route = { $at } is off the route, which runs from 0 to { $length }
backward-stretch = a stretch from { $start } cannot end at { $until }
no-record-on-line = { $file } has no record on line { $line }
    .help = there is one on line { $near }

## Records

no-such-field = a `{ $tag }` record has no { $name }
value-too-large = { $field } must be within ±{ $most }, not { $value }
not-one-record = { $text } is not one well-formed record

## Fields, by their keys in JSON

field = `{ $name }` ({ $meaning })
field-km = the distance along the route, in units
field-x = units to the right
field-y = units down from the driver's eye
field-z = units ahead
field-points = a point's coordinate
field-corners = the number of corners
field-anchor = the point that anchors the texture
field-scale-v = the texture's stretch along the first edge
field-scale-u = the texture's stretch across the first edge
field-texel-size = the size of a texel in units
field-texture = the texture number
field-quality = the game's perspective step
field-far-corner = 3 × the number of the farthest corner
field-scale = the sprite's scale
field-speed-here = the speed code at this signal
field-speed-next = the speed code at the next signal
field-signal-type = the kind of semaphore
field-sound = the sound number
field-reserved = a value that the game fixes at 5
field-looped = whether the sound loops
field-pitch-by-speed = whether the pitch follows the speed
field-volume = the volume
field-speed-kmh = the speed limit in km/h
field-status = whether a section begins or ends
field-angle-microrad = the angle in millionths of a radian, positive to the right
field-corrected-x = where the train is put, in units to the right
field-corrected-z = where the train is put, in units ahead
field-toward-x = where it then heads, in units to the right
field-toward-z = where it then heads, in units ahead

## Sections. Each is masculine in Polish, as the sentences about them need.

section-horn-section = horn section
section-stop-zone = stop zone
section-no-current-section = no-current section

## Aspects

speed-code =
    { $code ->
        [0] nothing
        [1] stop
        [2] 40 km/h
        [3] 60 km/h
        [4] 100 km/h
       *[5] top speed
    }
aspect-dark = dark
aspect-none = no signal
aspect-then-slow = { $here }, then 40 or 60
aspect-then = { $here }, then { $next }

## Kinds of record. The Polish names are those of the format's authors.

tag-polygon =
    { $count ->
        [one] polygon
       *[other] polygons
    }
tag-transparent-polygon =
    { $count ->
        [one] transparent polygon
       *[other] transparent polygons
    }
tag-level-polygon =
    { $count ->
        [one] level polygon
       *[other] level polygons
    }
tag-sprite =
    { $count ->
        [one] sprite
       *[other] sprites
    }
tag-semaphore =
    { $count ->
        [one] semaphore
       *[other] semaphores
    }
tag-sound-marker =
    { $count ->
        [one] sound marker
       *[other] sound markers
    }
tag-speed-limit =
    { $count ->
        [one] speed limit
       *[other] speed limits
    }
tag-horn-marker =
    { $count ->
        [one] horn marker
       *[other] horn markers
    }
tag-stop-marker =
    { $count ->
        [one] stop marker
       *[other] stop markers
    }
tag-no-current-marker =
    { $count ->
        [one] no-current marker
       *[other] no-current markers
    }
tag-SHP-magnet =
    { $count ->
        [one] SHP magnet
       *[other] SHP magnets
    }
tag-turn =
    { $count ->
        [one] turn
       *[other] turns
    }
tag-correction =
    { $count ->
        [one] correction
       *[other] corrections
    }

## The page

damaged-page = the route in this page is damaged
no-route-open = no route is open
run-before-page = the run starts at { $from }, but this page begins at { $start }

## Pictures

empty-picture = a picture needs at least one pixel each way
picture-too-large = a picture of { $width }x{ $height } is past the limit of 16384 pixels for a side
not-a-size = { $text } is not a size: write it as 1280x720
bad-field-of-view = a field of view of { $fov_deg }° is not from 1° to 179°
bad-viewing-distance = a viewing distance of { $distance_m } m is not between 0.5 m and 100,000 km
no-semaphore = the route has no semaphore to show
sheet-too-large = that is the sheet for { $count } views; take fewer, or a smaller size
sheet-km = in the route file, km = { $km }
sheet-held = held at red, then { $meaning }

## Markers, in a few words

section-begins = { $section } begins
section-ends = { $section } ends
marker-limit = { $speed_kmh } km/h
marker-silence = sounds stop
marker-sound = sound { $number }
marker-turn = turn { $angle_deg }°
marker-magnet = SHP magnet
loops-stop = looped sounds stop
a-point = a point

## The map

map-title = Map of { $name }
map-stretch = { $from } to { $to } of { $length }
map-summary =
    { $extent }, { $signals ->
        [one] { $signals } semaphore
       *[other] { $signals } semaphores
    }, { $stops ->
        [one] { $stops } stop zone
       *[other] { $stops } stop zones
    }
map-crowded = This row has no room for all its labels.
map-section = { $section } from { $at }, { line }
map-held = { $aspect } held
map-signal = { $label }: { $meaning }, at { $at }, { line }
map-marker = { $what } at { $at }, { line }
legend-limit = limit, km/h
legend-semaphore = semaphore
legend-held = held at red
legend-stop-zone = stop zone
legend-no-current = no current
legend-horn = horn
legend-magnet = SHP magnet
legend-sound = sound

## Route JSON. What serde says of a document's shape is passed on in its own English.

json-wrong = { $file }: { $path }: { $fault }
json-top = at the top
json-too-large = { $value } is beyond the limit of ±{ $most }
json-other-format = { $format } is not `{ $expected }`
    .help = a route's JSON is written by `mechanik convert`
json-version =
    { $file } is { $format } version { $version }, and this release reads version { $known }
json-newer = a newer release of mechanik may read it
json-empty = { $file } is empty
json-invalid = { $file } is not valid JSON: { $cause }
json-code-page = { $label } is no known code page
json-zero = a comment cannot hold a zero character
json-two-lines = a comment is one line of text; make each line a comment
json-bare = a bare line must not read as a record; leave `bare` out
json-readme = { $file } is not a readme's name
json-base64 = this is not Base64
json-file-name = { $file } cannot stand in a list as a file's name

## Lines of a plan

no-such-part = { $name } is not among the route's files, which are { $files }

## Why a bitmap or a sound cannot be read

media-cut-short = it is cut short
media-past-limit = it takes the route past the limit of { $limit }
limit-of-bitmaps = 256 megapixels for all its bitmaps
limit-of-sounds = 128 million samples for all its sounds
bmp-save-again = open it in a picture editor, and save it as a 256-colour Windows bitmap
bmp-other-format = it is not a BMP file; { bmp-save-again }
bmp-unknown-header = its header is of an unknown kind; { bmp-save-again }
bmp-damaged = it is damaged, or a rare kind of BMP file; { bmp-save-again }
bmp-too-large = it is { $width } × { $height } pixels, past the limit of { $most } for a side
bmp-no-palette = it has no palette
wav-save-again = open it in a sound editor, and save it as an 8-bit or 16-bit PCM WAV file
wav-other-format = it is not a WAV file; { wav-save-again }
wav-damaged = it is damaged, or a rare kind of WAV file; { wav-save-again }
wav-silent = it holds no sound

## What is odd about one. In Polish these follow “która jest” and “który jest”.

odd-depth = { $bits }-bit
odd-rle = RLE-compressed
odd-size = { $width } × { $height }
odd-os2 = in OS/2 format
odd-offset = saved with a wrong pixel offset ({ $offset })
odd-adpcm = ADPCM-compressed
odd-law = compressed by A-law or µ-law
odd-deep = saved with more than 16 bits a sample

## Stand-ins

stand-in-track = track
stand-in-rails = rails
stand-in-ballast = ballast
stand-in-grass = grass
stand-in-field = field
stand-in-water = water
stand-in-road = road
stand-in-platform = platform
stand-in-concrete = concrete
stand-in-wire = wire
stand-in-truss = truss
stand-in-forest = forest
stand-in-fence = fence
stand-in-gantry = gantry
stand-in-building = building
stand-in-boards = boards
stand-in-roof = roof
stand-in-name-board = name board
stand-in-barrier = barrier
stand-in-tree = tree
stand-in-conifer = conifer
stand-in-bush = bush
stand-in-mast = mast
stand-in-lamp = lamp
stand-in-sign = sign
stand-in-person = person
