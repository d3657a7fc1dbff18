### `sequence`, `diff` and `catalog`.

## What the train meets

met-kind-signal = semaphore
met-kind-limit = limit
met-kind-station = station
met-kind-section = section
met-kind-magnet = magnet
met-kind-sound = sound
met-kind-curve = curve
met-signal =
    { $held ->
        [true] held, then { $aspect }
       *[false] { $aspect }
    }: { $meaning }
met-with-length = { $what }, { $length_m } m
met-without-end = { $what }, with no end
met-nothing = the train meets nothing of the kind there
limit-lifted = top speed
curve-turn =
    { $angle_deg }° { $side ->
        [left] left
       *[right] right
    }
curve-with-radius = radius { $radius_m } m, { $turn }
unknown-kind = { $text } is not a kind: write { $kinds }

## The columns of tables

column-km = km
column-kind = kind
column-what = what
column-limit = km/h
column-since = from last
column-needs = braking
column-has = room
column-line = line
column-route = route
column-title = title
column-stations = stations
column-errors = errors
column-warnings = warnings
column-missing = missing
column-drive = drive

## Changes

counted = { $count } { $noun }
count-of-stations =
    { $count ->
        [one] { $count } station
       *[other] { $count } stations
    }
count-of-sections =
    { $count ->
        [one] { $count } section
       *[other] { $count } sections
    }
km-range = { $from }-{ $to } km
a-curve = curve
a-correction = correction
no-name = no name
sound-cue =
    { $name } at { $percent }%{ $looped ->
        [true] , looped
       *[false] {""}
    }{ $follows ->
        [true] , pitched by speed
       *[false] {""}
    }
thing-at = { $what } at { $at }
change-at =
    { $what } { $verb ->
        [removed] removed
        [added] added
        [moved] moved
       *[changed] changed
    } at { $at }
change-of = { $change } ({ $what })
change-slight = { $change }, in its markers only (still { $what })
change-from-to = { $change }: { $before } → { $after }
change-moved = { $what } moved from { $from } to { $to }
change-stretch =
    { $length_m } m { $is_new ->
        [true] inserted
       *[false] removed
    } at { $at }
change-file-differs = { $name } differs
change-file-found = { $name } is there, and was missing
change-file-lost = { $name } is missing, and was there
change-faulty-lines = lines that cannot be used: { $before } → { $after }
diff-count =
    { $count ->
        [0] The routes are equal.
        [one] 1 change.
       *[other] { $count } changes.
    }
diff-title = { $a } → { $b }
diff-before = Before
diff-after = After
diff-left-out = Only the first { $count } places have views.
diff-stdin-twice = only one of the two routes can come from standard input
effect-heading = The built-in driver's run
effect-none = no difference
effect-outcome = outcome { $before } → { $after }
effect-distance = distance { $before } → { $after }
effect-time =
    time { $before } → { $after }, { $seconds } s { $is_longer ->
        [true] longer
       *[false] shorter
    }
effect-points = penalty points { $before } → { $after }

## Catalogs

catalog-drive =
    { $drivable ->
        [true] drives to the end
       *[false] stops at { $at }
    }
catalog-copy = same as { $name }
catalog-version = a version of { $name }, { $percent }% alike
catalog-progress = Routes read: { $count }
catalog-total =
    Routes: { $count }. Can be driven to the end: { $drivable }. Copies: { $copies }. Versions:
    { $versions }. Not opened: { $unopened }.
count-of-missing =
    { $count ->
        [one] 1 file missing
       *[other] { $count } files missing
    }
site-needs-folder = a site is a folder, and cannot go to standard output
site-title = Routes for Mechanik
site-search = Search
site-order = Sort by
site-by-title = title
site-by-length = length
site-by-stations = stations
site-by-errors = errors
site-by-missing = missing files
site-language = Po polsku
site-unopened = These could not be opened
