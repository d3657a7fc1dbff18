### Files, programs, the link and exports.

## Exports

glb-too-large = it would pass the 4 GiB that a .glb file can hold
wav-too-large = it would pass the 4 GiB that a WAV file can hold
too-large-for-page = the route's files are past the limit of 200 MiB for a page
video-not-written = the video was not written
cannot-encode = cannot encode a picture

## The report

report-title = Replay of { $name }
report-outcome = Outcome
report-penalty = Penalty
report-point-count = { $points } points
report-time = Time
report-distance = Distance
report-train = Train
report-penalties = Penalties
report-position = Position
report-points = Points
report-kind = Kind
report-source = Source
report-stations = Stations
report-arrives = Arrives
report-departs = Departs
report-station = Station
report-missed = { $station }, passed without stopping
report-speed = Speed
report-brake = Air brake
report-map = Map
report-signals = Semaphores, as the driver saw them
report-left-out =
    { $count ->
        [one] { $count } later semaphore
       *[other] { $count } later semaphores
    } not shown.
report-timeline = Timeline
report-kmh = km/h
report-event = Event
report-picture = A semaphore showing { $caption }
report-clears = { $caption }, until it clears to { $aspect }
chart-speed-title = Speed against the limit, over distance
chart-speed = speed
chart-limit = limit
chart-dots = dots: semaphores, with a red rim if held
chart-rings = rings: penalties
chart-brake-title = Brake pipe and cylinder pressures, over time
chart-vehicle = vehicle { $vehicle }
chart-lines = thin: brake pipe, thick: cylinder

## The video's display, which has room for twelve letters

hud-limit = max { $limit_kmh }
hud-independent = loco brake { $step }
hud-standing = standing
hud-coasting = coasting
hud-power = power { $power }
hud-brake = brake { $brake }

## Writing files

train-names = a train is `en57`, `goods` or the path of a TOML train file
would-replace-own = { $name } is one of the route's own files, and would be replaced
would-replace-route = { $output } belongs to a route, and would be replaced
    .help = write somewhere else, or remove it first
folder-locked = another program has locked it
cannot-write-to = cannot write to { $folder }
cannot-create = cannot create the folder { $path }
cannot-remove = cannot remove { $path }
cannot-watch = cannot watch { $path }
cannot-listen = cannot listen on port { $port }
cannot-start = cannot start { $program }
link-or-device = { $path } is a link or a device, so it is not written
    .help = remove it, or write somewhere else
read-only = the file is read-only
already-there = { $path } is there already, so nothing is written
changed-since-read = { $path } has changed since it was read, so nothing is written
    .help = run the command again
close-programs = close any program that has it open
leads-outside = { $name } leads outside the folder that is being written
device-name = { $part } is the name of a device on Windows
reserved-name = a route cannot be called { $name }
not-a-plain-file = { $path } is a folder, a pipe or a device
    .help = { link-or-device.help }
protected = { $path } { $cause }, so nothing is written
    .help =
        write somewhere else, or give { $front ->
            [library] the `force` option
           *[command] --force
        }
protected-route = is one of the route's own files
protected-input = is one of the inputs, which are never changed
protected-plan = is one of the plan's own files
protected-built = was changed after it was built
protected-written = was changed after it was written
protected-foreign = is there already and differs, and mechanik has no record of writing it
protected-in-use = differs, and another route or this command may need it
write-elsewhere = write to another folder
port-in-use = another program is using it
cannot-watch-stdin = standard input cannot be watched

## Video

no-encoder = ffmpeg has no { $missing } encoder, which { $name } needs
    .help = name a .gif file, which needs no ffmpeg
other-encoder =
    name a .{ $extension } file, since it can write { $name }, or a .gif file, which needs no ffmpeg
cannot-run-ffmpeg = cannot run ffmpeg
not-on-path = it is not on PATH
needs-ffmpeg = MP4 and WebM need ffmpeg; a .gif or a folder of PNG frames does not
ffmpeg-failed = ffmpeg failed ({ $status }): { $last }
no-reason = it gave no reason
unknown-video = cannot tell what kind of video { $path } is
    .help = name a .gif, .mp4 or .webm file, a folder for PNG frames, or - for raw frames
gif-too-fast = a GIF cannot show more than { $most } frames a second
cannot-write-frames = cannot write the frames

## The dispatcher link

cannot-open-link = cannot open the dispatcher link
copydata-identity = `copydata` has no identities; only a tcp:// link has
copydata-needs-windows = `copydata` sends messages between windows, which only Windows can do
    .help = here, use a dispatcher at tcp://HOST:PORT, or run mechanik.exe beside it in Wine
no-dispatcher = no dispatcher: { $cause }
link-no-window = no window of class { $class } is open
link-start-first = start the dispatcher first
link-window-closed = its window was closed
link-blocked = Windows blocks our messages to it; is it run as administrator?
link-window-hung = its window did not respond for { $seconds } s
link-our-window-closed = another program closed our window
link-bad-address = { $address } is not a dispatcher's address
    .help = write tcp://HOST:PORT, such as tcp://127.0.0.1:5555, or on Windows `copydata`
link-long-identity = an identity is at most 255 bytes
no-dispatcher-at = no dispatcher at { $address }: { $cause }
    .help = start the dispatcher first; it must bind a ZeroMQ ROUTER socket there
link-failed = the connection failed
link-no-answer = nothing answered in { $seconds } s
link-handshake = the ZeroMQ handshake failed ({ $cause })
link-broke-protocol = it broke the ZeroMQ protocol
link-closed = the connection was closed
link-unread = it does not read its messages
link-too-many-orders = it gave more orders than a run can keep
link-gone = the dispatcher has gone: { $cause }
link-gone-on = the dispatcher has gone: { $cause }; the run goes on
link-ignoring = ignoring a message from the dispatcher: { $problem }
link-ignored =
    ignored { $messages ->
        [one] { $messages } message
       *[other] { $messages } messages
    } from the dispatcher
link-long-message = it is over { $most } bytes
link-not-a-frame = it is not an EU07 frame
link-no-code = the frame has no code
link-long-frame = frame { $code } has over { $most } bytes of payload
link-frame-no-request = frame { $code } is not a request
link-bad-frame = frame { $code } is malformed
link-empty = it is empty
link-bad-code = its first part is not a code of 4 bytes
link-code-no-request = code { $code } is not a request
link-wrong-parts = code { $code } has the wrong parts
link-needs-speed = `{ $name }` needs a finite speed
link-bad-time = the time is a share of the day, from 0 to under 1
link-unknown = there is no { $kind } { $name }
link-orders = the dispatcher orders { $kmh } km/h
link-order-lifted = the dispatcher's speed order is lifted
link-traction-cut = the dispatcher cuts traction
link-traction-back = traction is back

## Driver programs

driver-open-quote = a quote is not closed
driver-no-program = it names no program
driver-warning = driver { $name }: { $text }
driver-last-warning = { $explanation }; no more of its warnings are shown
driver-takes-controls = { $name } takes the controls
driver-no-cpu-time = its CPU time cannot be read
driver-cpu-low = it has { $left_s } s of CPU time left
driver-cpu-spent = it used up its { $allowed_s } s of CPU time
driver-no-done = it sent no `Done` for { $seconds } s; does it flush its output?
driver-no-message = it sent no valid message for { $seconds } s; does it flush its output?
driver-unread = it did not read its input for { $seconds } s
driver-misses-ticks = it does not keep up with its input, and misses ticks
driver-flooded = it flooded its output: over { $most } lines a tick
driver-long-line = it wrote a line of over { $most } bytes
driver-closed-output = it closed its output
driver-exited = it exited with code { $code }
driver-ended = it was ended by { $status }
driver-stderr-cut = (only its first { $most } lines are shown)
driver-log-cut = the log keeps only its first { $most } lines
driver-no-name = it gave no `Name` at start-up; does it flush its output?
driver-no-colour = it gave no `Colour` at start-up
driver-break = `Break` is now spelt `Brake`
driver-slip = { $line } { $problem }
slip-no-arena = has no arena to draw on
slip-too-early = came before `Name` and `Colour`
slip-too-late = came after the start-up
slip-no-option = is not an option on this system
slip-needs-lock-step = needs `RobotOption 100 1` at start-up
slip-needs-number = needs a finite number
slip-needs-two = needs two whole numbers
slip-needs-name = needs a name
slip-needs-colours = needs two hexadecimal colours
slip-needs-position = needs a position from 0 to 6
slip-no-message = is not a message
