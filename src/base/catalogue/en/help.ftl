### `--help`. The English is clap's, from the doc comments, and is here to find its translation by.

help-gif-mp4-webm =
    A .gif; an .mp4 or .webm, through ffmpeg; a folder of PNGs; or - for raw RGBA frames
help-png-jpeg-bmp = A PNG, JPEG, BMP, WebP, GIF or PCX picture, whatever its extension
help-contact-sheet-every = A contact sheet of every semaphore
help-contact-sheet-with = A contact sheet with a view every so many metres
help-file-with-records = A file with the records, or - for standard input
help-folder-route-file = A folder, a route file, a plan, a .zip, JSON from `convert`, or -
help-log-events-for = A log of events for people, or JSON
help-plan-short-toml =
    A plan is a short TOML file of stations, straights and curves; `mechanik new DIR --plan` writes
    one to start from. Every command that only reads a ROUTE takes a plan too.
help-program-that-drives =
    A program that drives by RealTimeBattle's robot protocol. Several drive in turn, and are ranked
help-run-file-follow = A run file to follow, in place of the built-in driver
help-run-file-ride = A run file to ride, in place of the built-in driver's run
help-summary-for-people = A summary for people, or every record as JSON
help-add-records-this =
    Add the records to this route, a folder or a route file, instead of printing them
help-also-replace-files =
    Also replace files in DIR that were changed since, or that mechanik did not write
help-also-replace-files-that =
    Also replace files that were changed since they were built, or that mechanik did not write
help-also-take-fixes = Also take the fixes that guess what was meant; look at them with --diff first
help-another-folder-zip =
    Another folder or zip to search for lists, bitmaps and sounds, such as the game's
help-another-number-picks = Another number picks another route [default: 0]
help-answer-every-shp = Answer every SHP and vigilance alarm for the driver
help-apply-safe-fixes = Apply the safe fixes to the files, and report what is left
help-approach-outline-what =
    Approach and outline what this line of the route file or the plan makes; FILE:N for a part's
help-arguments = Arguments:
help-begin-map-sheet = Begin the map, or the sheet of --every, at this position
help-between-first-route =
    Between the first ROUTE and the last, pick from the others at random up to this length
help-binary-gltf-in = Binary glTF, in one file
help-build-whole-route = Build a whole route from a plan, with its lists, bitmaps and sounds
help-camera = Camera
help-chain-routes-modules = Chain routes or modules into one, with their lists, bitmaps and sounds
help-check = Check
help-commands = Commands:
help-does-nothing-some = Does nothing. Some editors add it to every server's command
help-draw-again-whenever = Draw again whenever the route's files change
help-draw-driver-view = Draw the driver's view, a contact sheet or a map
help-drive-route-through = Drive a route through its signals and markers, and judge the run
help-drive-build-validate =
    Drive, build, validate, convert and film routes of Mechanik, the 1997 Polish train simulator
help-edit-route-records = Edit a route's records
help-end-at-this = End it at this position
help-end-run-here = End the run here
help-errors-would-break =
    Errors would break the game or the run, warnings are doubts, and notes are advice. A folder or a
    zip is checked with every route, plan and zip in it, however deep. The comment `// allow: RULE`
    turns a rule off for its line.
help-examples = Examples:
help-exit-1-on = Exit 1 on a malformed record, a penalty, or a run that does not finish
help-explain-rule-validate = Explain a rule of `validate`, or list them all
help-find-faults-in = Find the faults in routes, and fix those that are safe to fix
help-finding-files = Finding files
help-folders-route-files = Folders, route files, plans, zips, JSON from `convert`, or -
help-for-gltf-add = For glTF: add the sky, as a dome round the route
help-gas-flow-along =
    Gas flow along the brake pipe, one mean pressure, or the flow only while the pipe is disturbed
help-how-far-turns = How far it turns, up to 170; positive is right
help-how-far-one = How far one can see
help-how-far-textures = How far textures are drawn [default: mipmap in MP4 and WebM, else nearest]
help-how-long-1 = How long it is; 1.2km and 240000u work too
help-how-many-copies =
    How many copies [default with --append: as many as fit before the route's end]
help-speaks-language-server =
    It speaks the Language Server Protocol on standard input and output, so your editor runs it. The
    editor also gives it its settings: assets, textures, sounds, encoding, train, rules, maxPerRule
    and fieldNames.
help-number-texture-that =
    Its number. A texture that has this number is replaced, and keeps its size in the world
help-lay-only-track = Lay only the track
help-leave-out-what = Leave out what lies after this position
help-leave-out-what-lies = Leave out what lies before this position
help-leave-speed-limit = Leave speed, limit, next signal and alarms off the video
help-let-dispatcher-watch =
    Let a dispatcher watch and work the signals, by the EU07 protocol: tcp://HOST:PORT, or on
    Windows `copydata`
help-limit-driver-program =
    Limit a driver program's CPU time to 5 s, plus 2.5 s for each minute driven
help-list-at-most = List at most this many findings of one rule in one route; 0 for all
help-look-drive = Look and drive
help-look-at-ride = Look at, ride and drive a route in your browser
help-make-crossover-which =
    Make a crossover, which ends parallel and this far to the side; positive is right
help-make-module-stretch = Make a module of a stretch of a route, which begins at 0
help-make-rule-all = Make a rule, or all `warnings`, an error
help-make-as-many = Make as many copies as fit before this position
help-make-video-sound = Make the video and the sound this many times faster than the run
help-one-page-in = One page in which anyone can look at, ride and drive the route
help-one-page-with = One page with the result, charts, the map, each semaphore and the timeline
help-only-print-page = Only print the page's address
help-options = Options:
help-other-penalties-timings = Other penalties and timings
help-outputs = Outputs
help-outside-programs = Outside programs
help-polygons-are-clipped =
    Polygons are clipped at both ends, and the limit, sections and sounds in force are carried in.
    With `join`, that inserts, deletes or moves a stretch.
help-possible-values = Possible values:
help-powers-two-up =
    Powers of two up to 256 [default: the replaced texture's, or else the nearest to the image's
    shape and size]
help-print-curve-crossover =
    Print a curve or a crossover with its track, ground and markers, or add it to a route
help-print-few-records = Print a few records again and again along the line, or add them to a route
help-print-script-that = Print a script that completes these commands in your shell
help-print-every-rule = Print every rule in full, as Markdown
help-print-help = Print help
help-print-help-see = Print help (see a summary with '-h')
help-print-help-see-more = Print help (see more with '--help')
help-print-straight-track = Print straight track with its ground, or add it to a route
help-print-source-line =
    Print the source line of what this pixel shows, counted from 0,0 at the top left
help-print-this-command = Print this, or a command's own help
help-print-version = Print version
help-print-what-fix = Print what --fix would change, and change nothing, even with --fix
help-route-folder-route =
    ROUTE is a folder, a route file, a plan (.toml), a .zip, JSON that `convert` wrote, or - for
    standard input. A position is metres along the route (850), kilometres (1.2km) or route units
    (240000u).
help-read-route-print = Read a route, and print a summary or its records
help-records-comments-lists = Records, comments and lists, and the world that they make
help-replace-each-missing =
    Replace each missing or broken bitmap by one of ours, guessed from its name and its use
help-run-again-whenever = Run again whenever the route's files change
help-serve-editor-findings =
    Serve an editor: findings while you type, the names of fields, completion and fixes
help-set-up-learn = Set up and learn
help-share = Share
help-simulated-seconds-each =
    Simulated seconds to each real one, with a dispatcher or a driver that is not in lock-step
help-speed-handles-air = Speed, handles and air pressures at every step
help-start-route-plan =
    Start a route: a plan to edit, or a kilometre of line with its bitmaps and parts to repeat
help-start-standing-here = Start standing here, with the limit and the sections in force here
help-straight-track-before = Straight track before the turn begins
help-take-nine-samples = Take nine samples for each pixel, which also smooths edges and wires
help-air-at-start =
    The air at the start: cold, warm, hot or hot-running, and how long the train has stood so
help-bitmap-has-8 =
    The bitmap has 8 bits and sides that are powers of two, with clear pixels at index 0. Its new
    line of the list is printed. No file is replaced but the list.
help-built-in-driver = The built-in driver drives, unless a run file or a driver program is given.
help-clock-flashing-lamp = The clock: a flashing lamp is lit for the first half of each second
help-code-page-comments =
    The code page of comments and file names, such as cp852 (DOS) or windows-1250 [default: guessed]
help-distance-from-one = The distance from one copy to the next. Without it there is one copy
help-exit-code-0 =
    The exit code is 0 when the work is done; 1 when the route has errors or no record, or a
    --strict run fell short; and 2 for a mistake in the command, a failure to read or write, or a
    limit.
help-folder-write = The folder to write
help-folder-write-earlier = The folder to write. An earlier build in it is replaced
help-folder-write-no = The folder to write. No file in it is ever replaced
help-ground-texture-default =
    The ground's texture [default: the one that the route ends with, else 1]
help-horizontal-field-view = The horizontal field of view
help-language-messages-default =
    The language of messages [default: the system's; English in JSON and with --format short]
help-name-that-dispatcher = The name that the dispatcher knows this train by [default: a random one]
help-page-follows-each =
    The page follows each save of the route's files. To hand it to someone as one file, use
    `mechanik convert ROUTE -o route.html`.
help-picture-size-default =
    The picture's size [default: 1280x720; 420x236 on a sheet; 384x216 in a GIF]
help-plan-code-page =
    The plan's code page, such as windows-1250, if it is not UTF-8 [default: guessed]
help-plan-folder-with = The plan, or a folder with a line.toml
help-port-on-127 = The port on 127.0.0.1 [default: any that is free]
help-radius-driver-path = The radius of the driver's path, from 10 m to 100 km
help-route-file-lists = The route file and its lists; into a folder, the bitmaps and sounds too
help-route-for-players = The route for players, with only the bitmaps and sounds that it uses
help-route-add-folder = The route to add it to: a folder or a route file
help-route-never-changed = The route. It is never changed
help-routes-in-order = The routes, in the order in which they are driven. They are never changed
help-rule-name-as = The rule's name, as a finding shows it in brackets
help-run-as-run = The run as a run file, which replays to the same result
help-shell = The shell
help-sound-list-if = The sound list, if it is not dzwieki.dat
help-sound-markers-horn = The sound markers, the horn and the buzzer, mixed
help-texture-list-if = The texture list, if it is not tekstury.dat
help-track-texture-default = The track's texture [default: the one that the route ends with, else 0]
help-train-that-must = The train that must be able to brake in time: en57, goods or a file
help-video-frames-second = The video's frames a second
help-width-track-bitmap =
    The width of the track's bitmap [default: measured with --append, else 128]
help-train = Train
help-turn-picture-into = Turn a picture into a bitmap that the game loads, and list it in a route
help-turn-off-rule = Turn off a rule, or all `warnings` or `notes`
help-turn-vigilance-device = Turn the vigilance device off
help-usage = Usage:
help-use-only-this = Use only this bitmap's colours, in case the game needs one palette for all
help-what-write-default = What to write [default: by OUT's extension]
help-when-use-colours = When to use colours. NO_COLOR turns them off too
help-where-ends-default = Where it ends [default: the route's end]
help-where-ends-in = Where it ends, in place of --length
help-where-driver-default =
    Where the driver is [default: 0]. Several, with commas between, make a contact sheet
help-where-module-begins = Where the module begins [default: the start]
help-where-begin = Where to begin
help-where-begin-default = Where to begin [default: the route's end with --append, else the start]
help-which-two-overlapping = Which of two overlapping things is seen
help-which-route-take = Which route to take, where a folder or a zip holds several
help-write-route = Write a route
help-write-nothing-if = Write nothing if a record is malformed, instead of keeping or skipping it
help-write-nothing-if-record = Write nothing if a record is malformed, instead of skipping it
help-write-only-line = Write only line.toml, a commented plan for `view` and `build`
help-write-records-as =
    Write the records as for straight track. Their lowest km is moved to --at, and without --at or
    --append it stays. With --append, copies before the route's end follow its curves, and a part of
    another route brings its bitmaps and sounds along.
help-default = [default:
help-possible-values-again = [possible
help-values = values:
help-time-lapse = a time-lapse
help-what-if-run = a what-if run that no alarm ends
help-empty-page-drop = an empty page, to drop a zip on
help-back-with-bitmaps = and back, with its bitmaps
help-make-longer = and make it longer
help-two-together = and the two together
help-another-train-from = another train, from cold
help-begin-there = begin there
help-en57-goods-train = en57, goods, or a train file
help-en57-goods-train-file = en57, goods, or a train file [default: en57]
help-every-record-with = every record, with English field names
help-fail-unless-this = fail unless this run is clean
help-find-faults = find its faults
help-for-blender-godot = for Blender, Godot or a web viewer
help-for-anyone-drive = for anyone to drive, in a browser
help-for-players-with = for players, with only the files that it uses
help-from-there-end = from there to its end
help-gltf-with-buffer = glTF, with its buffer and pictures beside it
help-have-driven = have it driven
help-in-another-bitmap = in another bitmap's colours
help-in-place-texture = in place of texture 0, at its size
help-list-rules = list the rules
help-look-at-drive = look at it and drive it
help-make-route-longer = make a route longer
help-modules-picked-at = modules picked at random
help-modules-that-use = modules that use the game's files
help-one-copy = one copy
help-one-stretch = one stretch
help-only-print-records = only print the records
help-write-records-then = or write records: then read my-route/trasa.dat
help-over-next-track = over to the next track
help-plan-line-diagram-again = plan and line diagram
help-print-20-copies = print 20 copies
help-ride-this-run = ride this run
help-see-each-change = see each change as you save it
help-share-as-one = share it as one file
help-south-begins-where = south begins where north ends
help-start-route = start a route
help-strictly-line-for = strictly, a line for each finding
help-command-give-your = the command to give your editor
help-whole-route-at = the whole route at a glance
help-then-edit-my = then edit my-line/line.toml
help-round-length = to a round length
help-delete-from-2 = to delete from 2 to 2.7 km: what comes before,
help-edit-with-script = to edit with a script
help-left-printed = to the left, printed
help-right = to the right
help-under-lowest-free = under the lowest free number
help-what-fix-would = what --fix would change
help-what-driver-meets = what a driver meets, in order
help-what-comes-after = what comes after,
help-what-does-this = what does this line draw?
help-what-in = what is in it
help-which-line-drew = which line drew this pixel?
help-why-matters-with = why it matters, with a bad and a good example
help-with-charts-map = with charts, a map and each semaphore
help-with-game-own = with the game's own bitmaps
help-write-game-files = write the game's files
help-file-write-file =
    The PNG file to write, an SVG or a PNG file for --map, or - for standard output
help-plan-line-diagram = The plan and the line diagram, as SVG or PNG
help-with-source-lines = With source lines, a line for each finding, JSON, or SARIF for a code host
help-nearer-plane-later = The nearer one; in one plane, the later record
help-that-game-paints = The one that the game paints last
help-game-does-they = As the game does; they shimmer in motion
help-from-smaller-copies = From smaller copies, which are calm
help-list-what-train = List what the train meets, in order: semaphores, limits, stations and curves
help-each-limit-force =
    Each row has the limit in force and the distance from the last of its kind. A red or a lower
    limit has the distance that the train needs to brake, and the distance that it has.
help-spreadsheet = for a spreadsheet
help-same-picture = the same as a picture
help-signal-limit-station =
    Any of signal, limit, station, section, magnet, sound and curve, with commas between
help-begin-list-this = Begin the list at this position
help-people-spreadsheet-program = For people, for a spreadsheet or for a program
help-compare-routes-what = Compare two routes by what they mean, and not by how they are written
help-spelling-code-page =
    Spelling, code page, the order of records, texture numbers and packing make no difference. The
    exit code is 0 if the routes are equal, 1 if they are not, and 2 if one cannot be read.
help-with-views-each = with views of each changed place
help-earlier-route-folder =
    The earlier route: a folder, a route file, a plan, a .zip, JSON from `convert`, or -
help-later = The later one
help-line-each-change = A line for each change, or JSON
help-also-write-page = Also write a page with both line diagrams, and views before and after
help-train-runs-goods = The train of the two runs: en57, goods or a file
help-list-every-route =
    List every route in folders and zips, with its state, its copies and its versions
help-searches-validate-does =
    It searches as `validate` does, in zips within zips too. What cannot be opened is named, and
    makes the exit code 1 or 2, but the rest is still listed.
help-site-which-each = a site in which each can be driven
help-also-write-site =
    Also write a site into this folder: an index, and a page to drive for each route
help-replace-files-site =
    Replace files of the site that were changed, or that mechanik did not write
help-make-rule-warning = Make a rule a warning, or turn on the rules for `openbve`
help-convert-route-page =
    Convert a route to a web page, glTF, JSON, GeoJSON, a zip or OpenBVE, or back to the game's own files
help-file-write-folder =
    The file to write, a folder for `dat` or `openbve`, or - for standard output
help-openbve-also-replace =
    For `dat`, `zip` and `openbve`: also replace files that were changed since or that mechanik did
    not write, and even the input
help-openbve-train-make =
    For `openbve`: the train to make for it: en57, goods or a file [default: en57]
help-openbve-package-manager = for OpenBVE's package manager
help-route-train-openbve =
    A route and a train for OpenBVE: a folder, or a .zip for its package manager
help-import = Make a plan of a real line, from a map or a recorded ride
help-import-long =
    MAP is OpenStreetMap data (.osm.pbf, .osm, Overpass JSON or GeoJSON), or a line in GPX, KML or
    KMZ. Nothing is fetched from the network.
help-import-stands = standstills become stations
help-import-real = or take a real line
help-import-map = The map or the ride
help-import-folder = The folder to write line.toml in
help-import-from = The first station. Without it, a map of several lines lists its stations
help-import-to = The last station
help-import-via = A station to pass through; give several in order
help-import-tolerance =
    How far the track may lie from the source; more gives fewer curves [default: by the source]
help-import-force = Replace a line.toml that is there
help-geojson = The track, stations and semaphores of a route with an origin, to lay over a map
