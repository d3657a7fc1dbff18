### The language server.

## Hover

hover-fields = Fields: { $names }
pair = { $first }, { $second }
list-noun = { $list }
hover-replaced = Replaced by the entry on line { $line }
hover-held = held
hover-unheld = always shows its aspect
hover-begins = begins
hover-ends = ends
hover-yes = yes
hover-no = no
hover-volume = { $percent }% of full volume
hover-texel = a texel is { $size_m } m
hover-sprite = It stands { $width } m wide and { $height } m high
hover-passes = The train passes this { $noun } at { $at }
hover-at-station = { $what }, at the station { $station }
hover-held-aspect = Red until the train has stopped and waited, then { $name }: { $meaning }
hover-aspect = Aspect { $name }: { $meaning }
hover-point =
    { $is_corner ->
        [true] corner
       *[false] point
    } { $number }, { $meaning }
hover-rail-level = level with the rails
sided =
    { $value }{ $unit }{ $side ->
        [left] {" "}left
        [right] {" "}right
        [up] {" "}up
        [down] {" "}down
        [behind] {" "}behind
        [ahead] {" "}ahead
        [below] {" "}below the rails
        [above] {" "}above the rails
       *[none] {""}
    }
hover-silence = stops the looped sounds
hover-unlisted = not in the { list-of }
hover-pixels = { $width } × { $height } pixels
hover-clip = { $seconds } s at { $rate_hz } Hz
hover-missing = which is missing
hover-outside = which is outside the route's folder
hover-unreadable = which cannot be read: { $cause }
hover-bad-bitmap = it is no BMP file, or a damaged one
complete-silence = stop the looped sounds

## Outline

outline-station = Station at { $at }
outline-zone = stop zone from { $from } to { $to }
outline-open-zone = stop zone from { $at }
outline-semaphore = Semaphore { $name } at { $at }
outline-held = held; { $meaning }
outline-curve = Curve { $angle } at { $at }
outline-curve-end = to { $at }
outline-radius = { $detail }, radius { $radius_m } m

## Actions and diagnostics

action-fix =
    Fix { $rule }{ $is_safe ->
        [true] {""}
       *[false] {" "}(unsafe)
    }: { $changes }
edit-delete = delete it
edit-space = write a plain space
edit-add = add { $text }
edit-replace = write { $new } for { $old }
action-fix-all =
    Fix all that is safe to fix ({ $changes ->
        [one] { $changes } change
       *[other] { $changes } changes
    })
action-allow = Allow { $rule } on this line
editor-resave = choose Windows-1250 or plain UTF-8 in the editor, and save the file
editor-omitted = { $more } more of this rule are not shown; see the `maxPerRule` setting
lost-letters =
    the editor has read this file as UTF-8, which it is not, so saving will destroy each letter that
    is shown as �
    .help =
        open it again as Windows-1250, or as code page 852 if it was written in DOS; no fix or
        completion is offered until then
editor-bad-setting = mechanik: the { $key } setting: { $error }
editor-no-setting = there is none; { $hint }
editor-bad-value = { $cause }
cannot-write-editor = cannot write to the editor
