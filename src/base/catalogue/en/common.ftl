### Words that every part uses.

## Joining sentences

list-and = { $others } and { $last }
list-or = { $others } or { $last }
also = { $help }. Also, { $also }
help = help
severity-error = error
severity-warning = warning
severity-note = note
line = line { $line }
line-of-file = { $line } of { $file }

## Settings, as each front calls them. Each follows “with”, and so is instrumental in Polish.

setting-route =
    { $front ->
        [command] --route NAME
        [page] the buttons below
        [editor] the name of its file
       *[library] the `route` option
    }
setting-assets =
    { $front ->
        [command] --assets
        [page] the “Game’s files” button
        [editor] the `assets` setting
       *[library] the `assets` option
    }
setting-textures =
    { $front ->
        [command] --textures
        [page] the usual name, tekstury.dat
        [editor] the `textures` setting
       *[library] the `textures` option
    }
setting-sounds =
    { $front ->
        [command] --sounds
        [page] the usual name, dzwieki.dat
        [editor] the `sounds` setting
       *[library] the `sounds` option
    }
setting-list =
    { $list ->
        [texture] { setting-textures }
       *[sound] { setting-sounds }
    }
setting-encoding =
    { $front ->
        [command] --encoding
        [page] the “Code page” list
        [editor] the `encoding` setting
       *[library] the `encoding` option
    }
setting-stand-ins =
    { $front ->
        [command] --stand-ins, in `render`, `replay` or `convert`
        [page] the “Stand-ins” switch
        [editor] `mechanik view`
       *[library] `with_stand_ins`
    }
setting =
    { $front ->
        [library] the `{ $name }` option
       *[command] --{ $name }
    }

## Files

io-not-found = no such file or folder
io-denied = permission denied
io-is-folder = it is a folder
io-not-folder = part of the path is a file
io-bad-name = no file has or can have that name
io-full = the disk is full
io-read-only = the disk is read-only
io-cut-short = it ends too soon
file-too-large = { $name } is larger than the limit of 256 MiB for a file
guessed-code-page =
    { $name } was read as { $encoding }, which is a guess; if its letters come out wrong, name its
    code page (cp852 for DOS) with { setting-encoding }
guessed-resave =
    { $name } was read as { $encoding }, which is a guess; if its letters come out wrong, save it as
    UTF-8
guessed-plan = { $notice }, or name its code page with { setting-encoding }
interrupted = interrupted

## Values

unknown-encoding =
    { $label } is no known code page; Polish text is usually cp852 (DOS), windows-1250, iso-8859-2
    or utf-8
unknown-language = { $name } is no language of ours; write en or pl
not-a-distance =
    `{ $text }` is not a distance: write metres (850), kilometres with a decimal point (1.2km) or
    route units (240000u)

## TOML files. Numbers that are to be typed keep their decimal point in every language.

toml-too-large = { $name } is larger than the limit of 1 MiB for a { $kind } file
toml-invalid = this is not valid TOML: { $cause }
toml-slip = this is not valid TOML
toml-twice =
    this key is set twice; keep one, or begin a new item with its heading in double brackets: [[…]]
toml-needs-quotes = put text in quotes: "Borki"
toml-open-quote = the closing quote is missing
toml-newer = this { $kind } file is of version { $newer }, newer than version { $version }
    .help = a later release of mechanik is needed to read it
toml-needs-heading =
    each item of a list, the first too, needs its own heading in double brackets: [[…]]
toml-no-unit = write only the number, in the unit that the key ends in
toml-plain-quotes = write plain quotes: "
toml-decimal-point = write a decimal point, not a comma: 1.5
toml-backslash = write / between folders, since \ begins an escape in TOML
must-be = { $key } must be { $what }
unknown-key = { $key } is not a key of { $place }
nearest-key = the nearest key is `{ $meant }`
known-keys = its keys are { $keys }
takes-one-of = { $key } takes { $choices }

## What a value must be. Genitive in Polish.

expected-range = a number from { $start } to { $end }
expected-count = a whole number from 1 up
expected-text = text in quotes
expected-flag = true or false, without quotes

## What failed, and why

failed = { $what }: { $cause }
cannot-read = cannot read { $name }
cannot-write = cannot write { $name }

## A place in a file

at-line = { $file }:{ $line }: { $message }

## A place on the route

position = { $km } km
