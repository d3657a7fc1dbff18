## Reading a map or a ride

map-unknown-format = it is not a map or a ride
    .help = the formats are .osm.pbf, .osm, Overpass JSON, GeoJSON, GPX, KML and KMZ
map-damaged = it is damaged
    .help = { map-fetch-again }
map-fetch-again = download or export it again
map-bad-syntax = its { $format } is faulty: { $cause }
map-not-degrees = { $text } is no latitude or longitude in degrees
map-bzip = it is packed with bzip2
    .help = unpack it first, or take the .osm.pbf
map-overpass-failed = Overpass gave up before the end, and said { $remark }
    .help = ask again for a smaller area, or with a longer `timeout`
pbf-unsupported = it needs what is not read here: { $feature }
    .help = take an ordinary extract, with no history
map-too-large = { $name } is past the limit of 1 GiB for a map
    .help = take the extract of one voivodeship, or cut one with `osmium extract`
map-unpacks-large = unpacked, it is past the limit of 1 GiB for a map
    .help = take the .osm.pbf
map-much-track = the map has more than the limit of { $most_km } km of track
    .help = { map-too-large.help }
map-swapped = { $name } has a latitude of { $lat }°, so its latitudes and longitudes are swapped
    .help = in GeoJSON and KML the longitude comes first
map-off-earth = { $name } has places that are not in degrees of latitude and longitude
    .help = export it again in WGS 84 (EPSG:4326)
map-no-railway = { $name } has no railway
    .help = it needs ways with the tag `railway=rail`, and their nodes
ride-no-line = { $name } has no line, or one that stays in one place
ride-many-points = { $name } has more than the limit of { $most } points
ride-several-lines = { $name } has several lines that do not meet
    .help = keep only one line in the file, or join them
ride-swapped = the named points of { $name } lie on its line only with latitude and longitude swapped
    .help = { map-swapped.help }
ride-doubles-back = the ride turns back after { $at }, and a route goes only one way
    .help = cut the file there, or choose two named points on one side of that as the first and the last station

## Finding the line

import-several-lines = the map has more than one line
import-other-end = the line goes more than one way from that station, so name its other end too
import-stations =
    { $front ->
        [command] choose two with --from and --to:
       *[other] choose the first and the last station:
    } { $names }
import-no-stations = it has no named stations; add some, or keep only one line in the file
import-unknown-station = there is no station { $name }
import-nearest-station = did you mean { $names }?
import-same-station = { $name } is both the first and the last station
import-not-connected = no track leads from { $from } to { $to }
    .help = the map may end between them, or have a gap in a track
import-reversal = a train from { $from } to { $to } must reverse near { $near }
    .help = a route goes only one way, so import the line in two parts
import-too-short = the line is { $length } long, and a route needs { $least_m } m
import-too-long = the line is { $length } long, which is past the limit of 1,000 km
import-unbuildable = this line cannot be one route: { $cause }
    .help = import it in parts
import-exists = { $path } is there already, so nothing is written
    .help = name another folder, or give --force to replace it
no-origin = the route does not say where on Earth it lies
    .help = give its plan an `[origin]`, or its route file the comment `// origin: LAT LON HEADING`

## Comments in the plan

import-heading = An imported line. Its track lies typically { $typical_m } m from the source, and at worst { $worst_m } m.
import-no-land = The source tells nothing of the land, so the fields and the towns are made up.
import-few-buildings = Buildings more than { $reach_m } m from the track are left out, since a plan holds only 1 MiB.
import-made-up-houses = the map has a town here, but none of its buildings
import-stop = Stop { $number }
import-lost-stop = left out, since its platform has no room here: { $name }
import-renamed = a name board cannot show: { $name }
import-moved = moved off a track or a road
import-shrunk = made smaller, to have room
import-no-room = left out: it has no room

## What is printed

busy-importing = reading
import-size =
    { $length } in { $stretches ->
        [one] 1 stretch
       *[other] { $stretches } stretches
    }, with { $stations ->
        [0] no station
        [one] 1 station
       *[other] { $stations } stations
    }
import-distances =
    From the source: typically { $typical_m } m, 95% within { $most_m } m, at worst { $worst_m } m
    (tolerance { $tolerance_m } m).
import-changes = Things moved or made smaller: { $changed }. Left out: { $left_out }. The plan's comments say which.
