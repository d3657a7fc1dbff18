### Trains and runs.

## What most needs the driver's attention. `.short` is for the video, in twelve letters.

notice-emergency = Emergency brake. When the train stands, acknowledge.
    .short = EMERGENCY
notice-buzzer = Acknowledge now!
    .short = ACKNOWLEDGE
notice-lamp = Acknowledge
    .short = ACKNOWLEDGE
notice-stranded = The train has stopped where there is no current, and cannot set off.
    .short = NO CURRENT
notice-no-current = No current: power off
    .short = NO CURRENT
notice-horn = Sound the horn
    .short = HORN
notice-stop-zone = Stop here
    .short = STOP ZONE
notice-no-air = Waiting for air
    .short = NO AIR
notice-power-off = No current ahead: power off
notice-brake = Time to brake
notice-pull-up = Pull forward: the stop zone begins
in-metres = { $what } in { $metres } m
notice-wait-for-signal = Wait for the semaphore to clear

## Outcomes and penalties. `.title` is for the page, and `.event` for the log.

outcome-finished = finished
    .title = Finished
outcome-signal-passed = signal-passed
    .title = Passed a red semaphore
outcome-stalled = stalled
    .title = Stalled
outcome-ended = ended
    .title = Ended early
outcome-timeout = timeout
    .title = Out of time
outcome-driver-failed = driver-failed
    .title = The driver failed
penalty-overspeed = overspeed
    .title = Over the speed limit
    .event = over the speed limit
penalty-signal-passed = signal-passed
    .title = Passed a red semaphore
    .event = passed a red semaphore
penalty-missed-horn = missed-horn
    .title = No horn
    .event = did not sound the horn
penalty-missed-stop = missed-stop
    .title = Missed the stop
    .event = did not stop in the stop zone
penalty-power-in-neutral = power-in-neutral
    .title = Power on with no current
    .event = power on with no current
penalty-shp-timeout = shp-timeout
    .title = SHP not acknowledged
    .event = did not acknowledge the SHP
penalty-vigilance-timeout = vigilance-timeout
    .title = Vigilance not acknowledged
    .event = did not acknowledge the vigilance device
penalty-power-against-brake = power-against-brake
    .title = Power on against the brake
    .event = power on against the brake
at-station = { $what } at { $station }
missed-station = did not stop at { $station }

## Events

event-penalty = penalty: { $offence }
event-ready =
    { $train } { $waits ->
        [true] waits for air
       *[false] stands ready
    }
event-start = { $state }, { event-limit }
event-limit = limit { $limit_kmh } km/h
event-signal = semaphore { $aspect }: { $meaning }
event-signal-changed = semaphore changes to { $aspect }: { $meaning }
event-sound =
    sound { $number }{ $looped ->
        [true] , looped
       *[false] {""}
    }
named = { $what }: { $name }
event-vigilance = vigilance lamp
event-buzzer = buzzer
event-horn = horn
event-acknowledge = acknowledged
verbatim = { $text }
event-emergency = emergency brake
event-departs = departs
event-departs-from = departs from { $name }
event-stops = stops
event-stops-at = stops at { $name }
event-stops-in-zone = stops in the stop zone
end-no-track = finished: there is no track ahead
end-of-route =
    finished at the end of the { $goes_on ->
        [true] stretch
       *[false] route
    }
end-before-red = finished before a red that does not clear
end-last-stop = finished at the last stop
end-last-station = { end-last-stop }, { $name }
end-signal-passed = the run ends: a red semaphore was passed
end-by-driver = the driver ends the run
end-timeout = the run ends: its time is up
end-driver-failed = the driver failed: { $cause }
end-stalled =
    the run ends: the train has stalled{ $cause ->
        [before-zero] {" "}before a limit of 0
        [before-red] {" "}before a red semaphore
        [before-stop] {" "}short of a stop zone
        [no-current] {" "}with no current
        [under-zero] {" "}under a limit of 0
       *[none] {""}
    }

## Rules files. What a key is in is genitive in Polish.

of-rules-file = a rules file
rules-tables = figures stand under `[penalties]` or `[timings]`
expected-table = a table headed `[{ $key }]`
of-table = `[{ $key }]`

## Run files

run-not-text = this is not plain text
    .help = Windows PowerShell's `>>` appends UTF-16; save the whole file in one encoding
run-unexpected =
    { $word } is not { $expected }{ $has_comma ->
        [true] : separate words with spaces, and write a fraction with a point
       *[false] {""}
    }
expected-trigger = a trigger
expected-position = a position
expected-action = an action
expected-power = a power step from 0 to 6
expected-brake = a brake step from 0 to 10
expected-independent = an independent brake step from 0 to 4
expected-speed = a speed from 0 to 1000 km/h
run-triggers =
    write a time (12.5s), a position (850m, 1.2km), a delay (+3s) or `stopped`; a comment begins
    with `//`
run-no-action = this line has a trigger but no action
run-extra-words = a line has one action, and nothing after it
    .help = a comment begins with `//`
run-misplaced-start = `start` needs the time 0s and a position, before any action
run-start-help = write it as the first line: 0s start 2380m
run-needs-value = this needs { $expected } after it
run-two-starts = { $text } disagrees with the run's other `start`
    .help = keep one of them; { run-if-title }
run-unclear-start = { $text } looks like a start, but cannot be read as one
    .help = { run-start-help }; { run-if-title }
run-no-trigger = { $text } looks like an action, but does not begin with a trigger
    .help = begin the line with a time (0s), a position (850m) or `stopped`; { run-if-title }
run-if-title = if it is a title, put `//` before it

## Train files

of-train = a train
of-type = a type
of-vehicle = a vehicle
train-small-reservoir =
    an auxiliary reservoir of { $auxiliary_l } l cannot fill a cylinder of { $cylinder_l } l to
    { $cylinder_bar } bar
    .help = make `auxiliary_l` at least { $least_l }, or `cylinder_l` smaller
train-half-powered = a powered vehicle needs both `power_kw` and `tractive_force_kn` above 0
train-unknown-cock = `{ $key }` names a pipe that is not in the vehicle's `couplings`
train-cannot-start =
    the train cannot start: it has { $force_kn } kN of tractive force against { $resistance_kn } kN
    of resistance
    .help = give a vehicle `power_kw` and enough `tractive_force_kn`
train-no-brakes = no vehicle that the brake pipe reaches has any brake force
train-supply-help =
    `{ $key }` counts on the first vehicle, and on those that open "pm" couplings join to it
train-small-main = the driver's valve needs { $least_l } l of main reservoir, and has { $main_l }
train-weak-compressor =
    charging this train against its leaks takes compressors of { $needed_l_per_min } l/min, and the
    driver's valve has { $delivered }
train-narrow-pipe = the brake pipe cannot carry enough air to charge the rear of this train
    .help = lessen the leaks or the vehicles, or raise `pipe_diameter_mm`
expected-couplings = a list of names, such as ["tm", "pm"]
train-own-quotes = give each name its own quotes
train-many-couplings = this is past the limit of { $most } couplings
train-empty = the train has no vehicles
    .help = give each one a `[[vehicles]]` table, from the front to the rear
expected-types = tables headed like `[types.wagon]`
expected-type = a type: a table headed like `[types.wagon]`
expected-vehicles = a list of tables, each headed `[[vehicles]]`
train-many-vehicles = this takes the train past the limit of { $most } vehicles
train-unknown-type = there is no type { $name }
train-nearest-type = the nearest type is { $near }
train-describe-type = describe it in a table headed like `[types.wagon]`
train-missing-hose =
    vehicle { $vehicle } of { $name } has no "tm" among its couplings, so the brake pipe reaches
    only { $reached } of its { $total } vehicles
not-a-brake-model = { $text } is not a brake model: write full, simple or auto
not-an-air-state =
    { $text } is not an air state: write cold, warm, hot or hot-running, with any idle minutes after
    a colon (warm:90)
bad-idle-minutes = { $text } needs a whole number of idle minutes after the colon, as in warm:90
long-idle = { $text } is past the limit of { $most } idle minutes (a year)

## Hints

run-actions = the actions are { $actions }
