### Plans, and the commands that write records.
### Translated by a language model, and not reviewed by a person.

## Building


## Straights and curves

straight-too-short = prosta musi mieć co najmniej 5 mm, czyli jedną jednostkę trasy
curve-before-start = łuk nie może zaczynać się na { $at }, przed początkiem trasy
curve-radius = promień musi wynosić od { $least } do { $most } m
curve-go-left = aby skręcić w lewo, podaj ujemny kąt lub ujemne przesunięcie
curve-negative-lead = dobieg jest długością i nie może być ujemny
curve-too-short = łuk jest za krótki, by go narysować: poniżej { $least_m } m
    .help = zwiększ jego promień, kąt lub przesunięcie
curve-angle =
    kąt musi wynosić od -{ $most_deg }° (w lewo) do { $most_deg }° (w prawo) i nie być równy 0
    .help = aby skręcić dalej, ułóż dwa łuki jeden za drugim
curve-shift =
    przesunięcie może wynosić najwyżej dwa promienie, { $most_m } m, w każdą stronę i nie może być
    równe 0
records-too-far =
    rekordy sięgałyby poza limit liczby w trasie: ±{ $most } jednostek, czyli { $farthest }
records-too-many = rekordy przekroczyłyby limit { $limit } MiB na plik
curve-in-the-way =
    { $file } ma łuk od { $start } do { $end }, na drodze nowego toru od { $from } do { $to }
    .help =
        pomiń { $front ->
            [library] opcję `{ $name }`
           *[command] --{ $name }
        }, aby kontynuować od końca trasy

## Repeats, lists and textures

part-is-empty = { $file } nie ma żadnego rekordu
every-too-small =
    odstęp podany { setting } musi wynosić co najmniej 5 mm, czyli jedną jednostkę trasy
count-too-small = liczba podana { setting } musi wynosić co najmniej 1
no-copy-fits = między { $at } a { $until } nie mieści się żadna kopia
    .help =
        podaj miejsce pierwszej { $front ->
            [library] opcją `at` albo ich liczbę opcją `count`
           *[command] opcją --at albo ich liczbę opcją --count
        }
list-would-hide = { $file } używa { list-of }, ale nie ma ich listy, a nowa zasłoniłaby listę gry
    .help = wskaż folder gry { setting-assets }
damaged-utf16 = { $file } to uszkodzony UTF-16
    .help = zapisz go ponownie w edytorze
bitmap-sides = boki bitmapy muszą być potęgami dwójki, do { $most }
texture-resized = tekstura { $number } miała { $x } × { $y }, więc zmieni się jej wielkość w świecie
old-texture-missing =
    nie znaleziono starej tekstury { $number }, więc nowa może mieć w świecie inną wielkość

## Joining

join-code-pages = trasy mają różne kodowania, a nazwy ich stacji nie mieszczą się w żadnym jednym
    .help = podaj kodowanie tych, które nie są w UTF-8, { setting-encoding }
join-mixed-pages =
    { $first_file } odczytano jako { $first }, a { $other_file } jako { $other }; każdy wiersz
    zachowuje swoje bajty, więc edytor pokaże niektóre litery błędnie
join-other-sky = niebo z { $name } różni się od nieba z { $owner }, które zostaje
join-other-signals =
    obrazki semaforów z { $name } różnią się od wcześniejszych, które zostają: { $numbers }
join-no-way = żadne moduły nie prowadzą od { $first } do { $last } ze zgodnymi sygnałami
    .help = ostatnie `pr_na` każdego modułu musi być tym, co wskazuje pierwszy semafor następnego
join-too-short = najkrótsza trasa z tych modułów ma { $least }
    .help = zażądaj dłuższej
join-left-out = pominięto { $name }: ma stały sygnał „Stój” albo zerową długość
join-ends-early = sygnały żadnego modułu nie pozwalają przedłużyć trasy poza { $total }
join-semaphore = semafor na { $at } ({ $file }:{ $line })
join-gap =
    { $name } nie ma toru ani ziemi na pierwszych { $first }, więc połączona trasa jest pusta od
    { $start } do { $end }; moduł, który zaczyna się od 0, tworzy `mechanik cut`
join-aspects =
    sygnały na styku się nie zgadzają: { $before } zapowiada „{ $told }”, a { $after } wskazuje
    „{ $found }”
join-red =
    { $red } stale wskazuje „Stój”, więc jazda kończy się tam przed czasem; nadaj mu `pr_z` od 2 do
    5

## Importing a picture

picture-damaged = plik jest uszkodzony lub urwany
pcx-damaged = plik jest uszkodzony albo to rzadka odmiana PCX; zapisz go jako PNG
picture-past-limit = ma rozmiar { $x } × { $y }, ponad limit { $limit }; zapisz mniejszą kopię
limit-of-side = { $most } pikseli na bok
limit-of-pixels = { $most } megapikseli
limit-of-memory = { $most } MiB po rozpakowaniu
picture-unknown = to nie jest PNG, JPEG ani BMP, ani też WebP, GIF czy PCX
picture-unread-format =
    to obraz { $format ->
        [tiff] TIFF lub RAW
       *[other] { $format }
    }; zapisz go jako JPEG albo, jeśli ma przeźroczyste części, jako PNG
nothing-between = między { $from } a { $until } niczego nie ma
starter-title = Moja linia

## Plans: keys and values. What a key is in, and what a value must be, are genitive in Polish.

of-plan = planu
of-stretch = odcinka
of-station = stacji
of-straight = prostej
of-curve = łuku
of-thing = obiektu
of-kind = obiektu rodzaju `{ $name }`
expected-stretches = odcinków, każdego pod [[line]]
expected-stretch = odcinka pod [[line]]
expected-files = tabeli nazw i plików
expected-list = listy w [ ]
expected-things = listy obiektów, każdego w {"{"} {"}"}
expected-size = trzech liczb: [długość, głębokość, wysokość]
expected-plain-text = zwykłego tekstu w jednym wierszu
expected-whole = liczby całkowitej
plan-key-too-low = { $key } musi stać nad pierwszym nagłówkiem [ ], bo jest kluczem całego planu
plan-many-files = to przekracza limit { $most } pozycji w [{ $table }]
plan-shapeless = odcinek potrzebuje `station`, `straight_m` lub `curve_deg`
plan-straight-length = długość prostej to jej `straight_m`
plan-two-shapes = odcinek nie może mieć jednocześnie `{ $first }` i `{ $second }`
    .help = wpisz [[line]] nad każdym odcinkiem
plan-left-curve = łuk w lewo ma ujemne `curve_deg`
plan-short-curve = ten łuk jest krótszy niż { $least_m } m
    .help = zwiększ jego kąt lub promień
plan-too-long = linia przekracza tu limit 1000 km
plan-past-stretch = ten obiekt leży za końcem swojego odcinka, który ma { $length_m } m
plan-unlooped-length = długość ma tylko dźwięk z `loop = true`
plan-decimal-point = ułamek zapisuje się z kropką, nie z przecinkiem: 1.5
plan-count-needs-every = `count` wymaga `every_m`
plan-empty-word = { $key } jest puste
plan-write-key = wpisz `{ $name }`
plan-top-key = to klucz całego planu i stoi nad pierwszym [[line]]
plan-other-stretch-key =
    należy do odcinka innego rodzaju; długość łuku wynika z jego promienia
plan-missing-key = brakuje tu `{ $name }`
plan-no-stretch = ten plan nie ma żadnego odcinka
    .help = dodaj `[[line]]`, a pod nim `straight_m = 1000`
plan-too-short = linia musi mieć co najmniej { $least_m } m
plan-raised-limit = `limit` nie może podnieść prędkości { $limit_kmh } km/h tego odcinka
    .help = zrób z tej części osobny odcinek z własnym `limit_kmh`
plan-curved-length = stacja na łuku ma długość tego łuku
    .help = pomiń `length_m`; długość peronu podaje `platform_m`
plan-long-platform = ten peron jest dłuższy niż jego stacja, która ma { $length_m } m
plan-many-wagons = na tej bocznicy zmieści się najwyżej { $most }
    .help = potrzebuje `length_m` co najmniej { $least_m }
plan-overlap = { owner } koliduje z { other-owner } z wiersza { $line }
    .help = przesuń to do przodu o co najmniej { $by_m } m
plan-no-room-beside = { owner } nie mieści się tu na terenie
    .help = przenieś to na drugą stronę albo tam, gdzie linia jest prostsza
plan-no-spare-track =
    ten skład nie ma gdzie stanąć: tor { $track } jest za krótki albo jedzie nim gracz
    .help = tory liczy się od prawej; daj odcinkowi więcej `tracks` albo odsuń pociąg od rozjazdów
plan-one-track = stojący skład potrzebuje własnego toru, a tu jest tylko tor gracza
    .help = daj odcinkowi `tracks = 2` albo odsuń skład od rozjazdów
expected-table-of = tabeli z { $keys }
of-key = `{ $name }`
plan-past-end = to sięga poza koniec linii
    .help = przesuń to, skróć albo wydłuż linię

## Plans: files

plan-sound-number = kluczem w [sounds] jest numer dźwięku
plan-unused-picture = nic nie używa obrazka { $picture }
    .help = aby zastąpić wbudowany, wpisz `{ $meant }`
plan-missing-file = brak pliku { $file }
    .help = plików szukamy, zaczynając od folderu planu
plan-outside-file = { $file } leży poza folderem planu
    .help = skopiuj go do tego folderu lub jego podfolderu
plan-unknown-wall = nie ma ściany o nazwie { $name }
plan-name-the-file = nadaj plikowi nazwę w [textures] i wpisz tutaj tę nazwę
plan-nearest-wall = dodaj ją do [textures]; najbliższa to { $nearest }
plan-walls = dodaj ją do [textures] albo wpisz { $walls }
board-letter = tablica z nazwą nie pokaże `{ $letter }`: przyjmuje jeden alfabet łaciński albo cyrylicę
board-full =
    na tablicy z nazwą mieści się najwyżej { $most ->
        [one] { $most } litera
        [few] { $most } litery
       *[many] { $most } liter
    }
part-unreadable = tego wiersza części nie da się odczytać przy { $word }
    .help = przyczynę poda `mechanik parse` na tym pliku
part-steers = ten rekord kieruje pociągiem, a części tego nie wolno
    .help = łuk zapisz jako odcinek planu
part-unlisted =
    ten rekord używa { $list ->
        [texture] tekstury { $number }, której
       *[sound] dźwięku { $number }, którego
    } nie ma w planie
    .help = dodaj `{ $number } = "PLIK"` do [{ $list }s]

## Plans: room. `$owner` and `$other` are what has the ground.

owner =
    { $owner ->
        [track] ten tor
        [station] ta stacja
        [crossing] ten przejazd
        [bridge] ten most
        [overbridge] ten wiadukt
        [tunnel] ten tunel
        [cutting] ten przekop
        [embankment] ten nasyp
        [siding] ta bocznica
        [junction] to odgałęzienie
        [train] ten pociąg
        [building] ten budynek
        [part] ta część
       *[scenery] ta sceneria
    }
other-owner =
    { $other ->
        [track] torem
        [station] stacją
        [crossing] przejazdem
        [bridge] mostem
        [overbridge] wiaduktem
        [tunnel] tunelem
        [cutting] przekopem
        [embankment] nasypem
        [siding] bocznicą
        [junction] odgałęzieniem
        [train] pociągiem
        [building] budynkiem
        [part] częścią
       *[scenery] scenerią
    }
plan-collision = { owner } na { $at_m } m koliduje z { other-owner } z wiersza { $line }
    .help = przesuń jedno z nich; teren jest zajęty { $taken }
taken-along = od { $from_m } do { $to_m } m tego odcinka
taken-before = na końcu poprzedniego odcinka
taken-across = przy `beside_m` od { $from_m } do { $to_m }
taken-both = { $along }, { $across }
plan-many-records = trasa przekracza tu limit { $most } rekordów
    .help = powtarzaj to rzadziej
plan-many-loops = gra tu naraz ponad { $most } zapętlonych dźwięków
plan-slow =
    do tego miejsca jazda trwa już ponad { $hours ->
        [one] { $hours } godzinę
        [few] { $hours } godziny
       *[many] { $hours } godzin
    }
    .help = podnieś ograniczenia albo skróć linię
plan-meets-itself =
    na { $at } linia zbliża się na mniej niż { $apart_m } m do swojego miejsca z { $earlier }, w
    odcinku z wiersza { $line }
    .help = skręć mniej albo na większym promieniu
plan-short-station = ta stacja jest za krótka na { $what }
    .help = potrzebuje `length_m` co najmniej { $least_m }
station-loop = swój tor dodatkowy
station-platform = swój peron
plan-off-ground = ten budynek stoi za krawędzią terenu
    .help = jego tylna ściana musi być najwyżej { $reach_m } m od toru
plan-stranded =
    pociąg zatrzymuje się bliżej niż { $run_up_m } m od tego odcinka bezprądowego i mógłby na nim utknąć
    .help = odsuń go od peronu lub od końca linii
plan-gaps-near = to leży bliżej niż { $run_up_m } m od odcinka bezprądowego z wiersza { $line }
    .help = rozsuń je, aby pociąg mógł się między nimi rozpędzić
plan-cannot-coast = przy { $kmh } km/h pociąg nie przejechałby tego odcinka rozpędem
    .help = potrzebuje prędkości { $least_kmh } km/h od { $run_up_m } m przed nim do tyluż za nim

## Plans: semaphores

move-back = cofnij go o co najmniej { $by_m } m
move-on = przesuń go do przodu o co najmniej { $by_m } m
move-away = przenieś go do innego odcinka albo usuń
semaphore-in-station = stacja ma własne semafory
semaphore-outside = postaw ten w odcinku przed nią lub za nią
semaphore-obstructed = ten semafor koliduje z { other-owner } z wiersza { $line }
semaphore-past-end = ten semafor stoi za stałym sygnałem „Stój”, który kończy linię
semaphores-near = dwa semafory stoją tu tylko { $apart_m } m od siebie
semaphores-need = potrzebują { $least_m } m: { $advice }
plan-would-have = trasa miałaby tu usterkę `{ $rule }`: { $fault }
plan-explain = więcej powie `mechanik explain { $rule }`
plan-not-drivable = ze znacznikami z części wbudowany maszynista nie przejedzie linii bez kary
join-openbve =
    we wtyczce OpenBVE pociąg zjedzie z toru od { $at }, bo { $name } zaczyna się na { $start };
    utnij poprzednią część na wielokrotności 100 m albo użyj `convert --format openbve`
cut-openbve =
    we wtyczce OpenBVE pociąg zjedzie z toru tego modułu od { $at }; zacznij cięcie od
    wielokrotności 100 m albo użyj `convert --format openbve`
