## The export to OpenBVE

openbve-description =
    { $names } ({ $length_km } km, { $train }). Converted from a route for Mechanik.
openbve-station = Station { $number }
openbve-start = Start
openbve-end = End
openbve-power = Power
openbve-brake = Brake
lost-path = the path jumps or kinks at { $at }, and OpenBVE's track is { $off_m } m off there
lost-semicolon = OpenBVE cannot have a semicolon in a name, so it has a letter that looks the same
lost-times = the timetable ends before { $name }, since the built-in driver does not get there
lost-stations =
    not carried over: { $count ->
        [one] { $count } stop zone
       *[other] { $count } stop zones
    } past a red, or too near to another
lost-holds =
    not carried over: the hold of { $count ->
        [one] { $count } semaphore
       *[other] { $count } semaphores
    }, from { $at }; OpenBVE holds only the first one after a stop
lost-magnets =
    not carried over: { $count ->
        [one] { $count } SHP magnet
       *[other] { $count } SHP magnets
    }, since the train has no safety system
lost-horns = in horn sections OpenBVE's own driver sounds the horn, but a player is not made to
lost-current =
    no-current sections are marked, but only a train with a pantograph heeds them, and this one has
    none
lost-loops =
    { $count ->
        [one] { $count } looped sound plays
       *[other] { $count } looped sounds play
    } from fixed places beside the line, and not in the cab
