### The command line.
### Translated by a language model, and not reviewed by a person.

## Writing routes

join-too-few = --length wymaga początku, co najmniej jednego modułu i końca
route-is-folder = cała trasa to folder, więc nie może trafić na standardowe wyjście
folder-named-as-file = to polecenie zapisuje folder, a { $output } to nazwa pliku
    .help = podaj folder; jeden plik zrobi z niego potem `mechanik convert FOLDER -o trasa.zip`
done-into = { $what }; folder: { $folder }; długość: { $length }
record-count =
    { $count ->
        [one] { $count } rekord
        [few] { $count } rekordy
       *[many] { $count } rekordów
    }
route-count =
    { $count ->
        [one] { $count } trasę
        [few] { $count } trasy
       *[many] { $count } tras
    }
done-built = zbudowano
done-cut = wycięto
done-joined = połączono
done-added = dodano
done-wrote = zapisano
done-fixed = poprawiono
added-to = { record-count } do { $file }, od { $from } do { $to }
new-exists = { $path } już istnieje, więc niczego nie zapisano
    .help = podaj nowy lub pusty folder
count-needs-every = --count wymaga --every, czyli odstępu między kopiami
every-needs-count = --every wymaga --count lub --until
squeezed-out =
    pominięto { $records ->
        [one] { $records } rekord
        [few] { $records } rekordy
       *[many] { $records } rekordów
    } z powodu położenia w środku łuku lub za nim
brought-along = przeniesiono z trasy, z której pochodzi część: { $names }
cannot-append = nie można dopisać do { $path }: to nie jest zwykły plik trasy
    .help = najpierw zrób z niego folder poleceniem `mechanik convert --format dat`
append-to-plan = to jest plan: dopisz w nim odcinek, obiekt `part` albo obrazek w sekcji [textures]
append-to-list = { $file } nie ma żadnego rekordu i wygląda na listę
    .help = { is-a-list.help }
new-faults = w trasie przybyło: { $faults } ({ $rule }); miejsca pokaże `mechanik validate`
more-of-error = { count-of-error }
more-of-warning = { count-of-warning }
in-place-of = { $texture }, zamiast { $old }
backward-straight = prosta od { $at } nie może kończyć się na { $until }
track-gap = trasa kończyła się na { $end }, więc w torze jest przerwa o długości { $gap_m } m
track-on-top =
    niczego nie wstawiono: nowy tor leży na starym, który biegnie od { $start } dalej do { $end };
    aby wstawić odcinek, rozdziel trasę poleceniem `mechanik cut` i połącz części przez `join`

## Outputs

to-stdout = nie można pisać na standardowe wyjście
binary-to-terminal = { $what } to dane binarne, więc nie trafia do terminala
    .help = podaj plik albo przekaż wynik do innego programu
a-png-file = plik PNG
raw-video = surowe wideo
a-file-of-format = plik .{ $format }
sky-format = --sky działa dla glb i gltf, a nie dla { $format }
borrowed-files =
    trafiło tu z --assets: { $files ->
        [one] { $files } plik
        [few] { $files } pliki
       *[many] { $files } plików
    }; zanim się tym podzielisz, sprawdź, do kogo należą
readmes-included = trafiły tu także te teksty: { $readmes }
stand-ins-unlisted = zamienniki pominięte, bo ich numerów nie ma w tekstury.dat: { $count }
several-files =
    plikowi .{ $format } towarzyszą inne pliki, więc nie może trafić na standardowe wyjście
    .help = użyj --format { $other }
unknown-format = z nazwy nie wynika, czym ma być { $output }
    .help = zakończ ją na { $extensions } albo na / dla folderu, lub podaj --format
file-kept =
    { $path } już istnieje i się różni, więc zostaje; { $is_list ->
        [true] trasa dostaje listę nazwaną tak jak ona
       *[false] zastąpi go --force
    }
cannot-write-route = nie można zapisać trasy
cannot-write-sound = nie można zapisać dźwięku do filmu
named-twice = { $path } podano dwa razy i jedno użycie nadpisałoby drugie
wav-to-stdout = pliku WAV nie można zapisać na standardowe wyjście

## Work in progress

busy-building = budowanie
busy-joining = łączenie
busy-converting = konwersja
busy-drawing = rysowanie
busy-driving = jazda
busy-report = tworzenie raportu
busy-sound = miksowanie dźwięku
watching = Czekam na zmiany. Ctrl-C kończy.
serving = Strona jest udostępniona. Ctrl-C kończy.
other-port = podaj inny --port albo żaden
no-browser = nie udało się uruchomić przeglądarki; otwórz w niej ten adres

## Opening a route

guessed-stand-ins =
    dobrano { $count ->
        [one] { $count } zamiennik
        [few] { $count } zamienniki
       *[many] { $count } zamienników
    }:
and-more = i jeszcze { $more }
more-of-rule =
    i jeszcze { $omitted } z reguły { $rule }; wszystkie wymienia `mechanik validate --max-per-rule
    0`
no-list = brak { $file }

## render

two-places =
    `{ $whole },{ $fraction }` jest czytane jako dwa miejsca; jeśli chodzi o jedno, wpisz
    { $whole }.{ $fraction }
not-a-pixel = podaj piksel jako dwie liczby całkowite od 0 wzwyż, na przykład 640,400
not-a-line = podaj numer wiersza albo plik części i wiersz, na przykład dom.dat:3
flag-out-of-range = musi to być liczba od { $start } do { $end }
one-view-only = --pick i --line działają na jednym widoku, więc przyjmują jedną pozycję
every-not-positive = --every musi być większe od 0
wrong-extension = { $output } powinno kończyć się na .{ $expected }
    .help = --map zapisuje SVG, a każdy inny obraz to PNG
pixel-outside = piksel { $x },{ $y } leży poza obrazem o rozmiarze { $size }
picked-nothing = nic: ten piksel to tło
record-unseen = rekordu z wiersza { $line } nie widać z { $at }

## replay

no-link-feature = ta wersja programu mechanik nie ma łącza z dyżurnym ruchu
    .help = zbuduj ją z funkcją `link`, która jest domyślnie włączona
several-drivers = { $path } nie pomieści jazd kilku maszynistów
    .help = podaj jeden --driver albo nie podawaj pliku wynikowego
run-without-actions = plik jazdy nie zawiera żadnej czynności
run-ended-early = jazda skończyła się wcześniej niż plik jazdy; czynności niewykonane: { $actions }
no-independent-brake =
    `independent` nie zahamował: pierwszy pojazd pociągu { $train } nie ma "mvt" wśród sprzęgów
driver-said = maszynista:
log-time = czas
log-position = miejsce
log-event = zdarzenie
log-points = punkty
log-penalty = kara
log-rank = poz.
log-outcome = wynik
log-distance = dystans
log-driver = maszynista
log-result =
    { $distance } w czasie { $time }, { $penalties ->
        [0] bez kar
        [one] 1 kara, { $points } pkt
        [few] { $penalties } kary, { $points } pkt
       *[many] { $penalties } kar, { $points } pkt
    }

## validate

fix-not-plain = { $file } nie jest zwykłym plikiem, więc nie jest poprawiany
fix-in-zip = --fix nie może zmieniać plików wewnątrz { $path }
    .help =
        rozpakuj archiwum (`unzip PLIK -d FOLDER` albo „Wyodrębnij wszystkie” w Windows) i popraw
        ten folder
fix-plan = --fix nie ma czego zmienić w { $path }
    .help = to jest plan, a jego trasa jest za każdym razem budowana od nowa
fix-needs-file = --fix potrzebuje pliku trasy, który może zapisać z powrotem
    .help = taki plik zapisuje `mechanik convert TRASA -o trasa.dat`
fix-list-in-zip = { $name } leży w archiwum zip, więc nie jest poprawiany
change-count =
    { $count ->
        [one] { $count } zmiana
        [few] { $count } zmiany
       *[many] { $count } zmian
    }
drops-mark = (z { $encoding } ze znacznikiem BOM na UTF-8 bez niego)
fixes-to-make =
    do zrobienia: { $fixes ->
        [one] { $fixes } poprawka
        [few] { $fixes } poprawki
       *[many] { $fixes } poprawek
    }{ $more ->
        [0] {""}
       *[other] {" "}i jeszcze { $more } z --unsafe-fixes
    }{ $count ->
        [0] {""}
       *[other] ; bez --diff `validate` pokazuje { count-of-error }
    }
not-shown =
    nie pokazano jeszcze { $omitted } z reguły { $rule }; wszystkie pokazuje `validate
    --max-per-rule 0`
routes-checked =
    { $count ->
        [one] { $count } trasa
        [few] { $count } trasy
       *[many] { $count } tras
    }
unchecked = nie udało się sprawdzić: { $count }
other-routes = poza tym { routes-checked }
no-faults = nie znaleziono usterek
count-of-error =
    { $count ->
        [one] { $count } błąd
        [few] { $count } błędy
       *[many] { $count } błędów
    }
count-of-warning =
    { $count ->
        [one] { $count } ostrzeżenie
        [few] { $count } ostrzeżenia
       *[many] { $count } ostrzeżeń
    }
count-of-note =
    { $count ->
        [one] { $count } uwaga
        [few] { $count } uwagi
       *[many] { $count } uwag
    }
fix-mends =
    --fix poprawi { $fixable }{ $more ->
        [0] {""}
       *[other] , a z --unsafe-fixes jeszcze { $more }
    }.
unsafe-fix-mends = --fix --unsafe-fixes poprawi { $more }.
explain-says-more = Więcej powie `mechanik explain REGUŁA`.

## Mistakes in the command. In English, clap says these in its own words.

usage-no-value = { $arg } wymaga wartości
usage-bad-value = błędna wartość { $value } dla { $arg }: { $cause }
usage-choices = wpisz { $choices }
usage-not-whole = musi to być liczba całkowita z dozwolonego zakresu
usage-not-number = musi to być liczba; ułamek zapisz z kropką: 20.5
usage-unexpected = nieoczekiwany argument { $arg }
usage-no-command = nie ma polecenia { $name }
usage-needs-command = podaj polecenie
usage-missing = trzeba podać { $arg }
usage-twice = { $arg } można podać tylko raz
usage-conflict = { $arg } nie można łączyć z { $other }
usage-meant = czy chodziło o { $meant }?
usage-help = więcej powie `--help`
not-checked = nie udało się sprawdzić

## The export to OpenBVE

train-format = --train dotyczy `--format openbve`, a nie formatu { $format }
