### The command line.

## Writing routes

join-too-few = --length needs a start, at least one module, and an end
route-is-folder = a whole route is a folder, so it cannot go to standard output
folder-named-as-file = this command writes a folder, and { $output } is the name of a file
    .help = name a folder; `mechanik convert FOLDER -o route.zip` then makes one file of it
done-into = { $what } into { $folder }, { $length } long
record-count =
    { $count ->
        [one] { $count } record
       *[other] { $count } records
    }
route-count =
    { $count ->
        [one] { $count } route
       *[other] { $count } routes
    }
done-built = built
done-cut = cut
done-joined = joined
done-added = added
done-wrote = wrote
done-fixed = fixed
added-to = { record-count } to { $file }, from { $from } to { $to }
new-exists = { $path } is there already, so nothing is written
    .help = name a new or an empty folder
count-needs-every = --count needs --every, the distance between copies
every-needs-count = --every needs --count or --until
squeezed-out =
    left out { $records ->
        [one] { $records } record
       *[other] { $records } records
    } that would lie at or past the centre of a curve
brought-along = brought along from the part's own route: { $names }
cannot-append = cannot append to { $path }: it is not a plain route file
    .help = make a folder of it first, with `mechanik convert --format dat`
append-to-plan =
    it is a plan, so write the change there: a stretch, a `part`, or a line in [textures]
append-to-list = { $file } has no record, and looks like a list
    .help = { is-a-list.help }
new-faults = the route now has { $faults } of { $rule }; `mechanik validate` shows where
more-of-error =
    { $count ->
        [one] { $count } more error
       *[other] { $count } more errors
    }
more-of-warning =
    { $count ->
        [one] { $count } more warning
       *[other] { $count } more warnings
    }
in-place-of = { $texture }, in place of { $old }
backward-straight = a straight from { $at } cannot end at { $until }
track-gap = the route ended at { $end }, so the track has a gap of { $gap_m } m
track-on-top =
    nothing was inserted: the new track lies on top of the old, which runs from { $start } on to
    { $end }; to insert a stretch, split the route with `mechanik cut`, and `join` the pieces round
    it

## Outputs

to-stdout = cannot write to standard output
binary-to-terminal = { $what } is binary, so it is not written to a terminal
    .help = name a file, or pipe it into a program
a-png-file = a PNG file
raw-video = raw video
a-file-of-format = a .{ $format }
sky-format = --sky is for glb and gltf, not { $format }
borrowed-files =
    { $files ->
        [one] { $files } file
       *[other] { $files } files
    } from --assets went into it, so mind whose they are before you share it
readmes-included = these texts went into it too: { $readmes }
stand-ins-unlisted = stand-ins that are left out, since their numbers are not in tekstury.dat: { $count }
several-files = a .{ $format } comes with other files, so it cannot go to standard output
    .help = use --format { $other }
unknown-format = cannot tell from its name what { $output } should be
    .help = end it in { $extensions }, or in / for a folder, or give --format
file-kept =
    { $path } is there already and differs, so it is kept; { $is_list ->
        [true] the route gets a list named after it
       *[false] --force replaces it
    }
cannot-write-route = cannot write the route
cannot-write-sound = cannot write the video's sound
named-twice = { $path } is named twice, and one use would replace the other
wav-to-stdout = a WAV file cannot be written to standard output

## Work in progress

busy-building = building
busy-joining = joining
busy-converting = converting
busy-drawing = drawing
busy-driving = driving
busy-report = making the report
busy-sound = mixing the sound
watching = Watching for changes. Ctrl-C ends it.
serving = Serving the page. Ctrl-C ends it.
other-port = give another --port, or none
no-browser = no browser could be started; open that address in one

## Opening a route

guessed-stand-ins =
    guessed { $count ->
        [one] { $count } stand-in
       *[other] { $count } stand-ins
    }:
and-more = and { $more } more
more-of-rule =
    and { $omitted } more of { $rule }; `mechanik validate --max-per-rule 0` lists them all
no-list = no { $file }

## render

two-places =
    `{ $whole },{ $fraction }` is read as two places; for one, write { $whole }.{ $fraction }
not-a-pixel = write a pixel as two whole numbers from 0 up, such as 640,400
not-a-line = write a line's number, or a part's file and line, such as house.dat:3
flag-out-of-range = it must be a number from { $start } to { $end }
one-view-only = --pick and --line work on one view, so they take one position
every-not-positive = --every must be more than 0
wrong-extension = { $output } should end in .{ $expected }
    .help = --map writes SVG, and every other picture is PNG
pixel-outside = the pixel { $x },{ $y } is outside a picture of { $size }
picked-nothing = nothing: that pixel is the background
record-unseen = the record on line { $line } cannot be seen from { $at }

## replay

no-link-feature = this build of mechanik has no dispatcher link
    .help = build it with the `link` feature, which is on by default
several-drivers = { $path } cannot hold the runs of several drivers
    .help = give one --driver, or no output file
run-without-actions = the run file has no action in it
run-ended-early =
    the run ended before the run file's last { $actions ->
        [one] { $actions } action
       *[other] { $actions } actions
    }
no-independent-brake =
    `independent` did not brake: the first vehicle of { $train } has no "mvt" among its couplings
driver-said = driver:
log-time = time
log-position = position
log-event = event
log-points = points
log-penalty = penalty
log-rank = rank
log-outcome = outcome
log-distance = distance
log-driver = driver
log-result =
    { $distance } in { $time }, { $penalties ->
        [0] no penalty
        [one] 1 penalty, { $points } points
       *[other] { $penalties } penalties, { $points } points
    }

## validate

fix-not-plain = { $file } is no plain file, so it is not fixed
fix-in-zip = --fix cannot change the files inside { $path }
    .help = unpack it (`unzip FILE -d DIR`, or Extract All in Windows), and fix that folder
fix-plan = --fix has nothing to change in { $path }
    .help = it is a plan, and its route is built anew each time
fix-needs-file = --fix needs a route file that it can write back
    .help = `mechanik convert ROUTE -o trasa.dat` writes one
fix-list-in-zip = { $name } is inside a zip, so it is not fixed
change-count =
    { $count ->
        [one] { $count } change
       *[other] { $count } changes
    }
drops-mark = (from { $encoding } with a byte-order mark to UTF-8 without one)
fixes-to-make =
    { $fixes ->
        [one] { $fixes } fix
       *[other] { $fixes } fixes
    } to make{ $more ->
        [0] {""}
       *[other] , and { $more } more with --unsafe-fixes
    }{ $count ->
        [0] {""}
       *[other] ; without --diff, `validate` shows { count-of-error }
    }
not-shown = { $omitted } more of { $rule } not shown; `validate --max-per-rule 0` shows all
routes-checked =
    { $count ->
        [one] { $count } route
       *[other] { $count } routes
    }
unchecked = { $count } could not be checked
other-routes =
    in the other { $count ->
        [one] { $count } route
       *[other] { $count } routes
    }
no-faults = no faults found
count-of-error =
    { $count ->
        [one] { $count } error
       *[other] { $count } errors
    }
count-of-warning =
    { $count ->
        [one] { $count } warning
       *[other] { $count } warnings
    }
count-of-note =
    { $count ->
        [one] { $count } note
       *[other] { $count } notes
    }
fix-mends =
    --fix mends { $fixable }{ $more ->
        [0] {""}
       *[other] , and { $more } more with --unsafe-fixes
    }.
unsafe-fix-mends = --fix --unsafe-fixes mends { $more }.
explain-says-more = `mechanik explain RULE` says more.

## Mistakes in the command. In English, clap says these in its own words.

usage-no-value = { $arg } needs a value
usage-bad-value = { $value } will not do for { $arg }: { $cause }
usage-choices = write { $choices }
usage-not-whole = it must be a whole number in the range that the help gives
usage-not-number = it must be a number, with a decimal point if it needs one: 20.5
usage-unexpected = { $arg } is not expected here
usage-no-command = there is no command { $name }
usage-needs-command = name a command
usage-missing = { $arg } must be given
usage-twice = { $arg } can be given only once
usage-conflict = { $arg } cannot be used with { $other }
usage-meant = did you mean { $meant }?
usage-help = `--help` says more
not-checked = could not be checked

## The export to OpenBVE

train-format = --train is for `--format openbve`, and not for { $format }
