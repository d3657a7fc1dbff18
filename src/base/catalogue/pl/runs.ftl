### Trains and runs.
### Translated by a language model, and not reviewed by a person.

## What most needs the driver's attention. `.short` is for the video, in twelve letters.

notice-emergency = Hamowanie nagłe. Po zatrzymaniu skasuj czuwak.
    .short = HAM. NAGŁE
notice-buzzer = Skasuj czuwak natychmiast!
    .short = SKASUJ
notice-lamp = Skasuj czuwak
    .short = SKASUJ
notice-stranded = Pociąg stanął na odcinku bezprądowym i nie może ruszyć.
    .short = BEZ PRĄDU
notice-no-current = Jazda bezprądowa: nastawnik na 0
    .short = BEZ PRĄDU
notice-horn = Podaj sygnał syreną
    .short = SYRENA
notice-stop-zone = Zatrzymaj się tutaj
    .short = ZATRZYMAJ
notice-no-air = Czekaj na napełnienie przewodu
    .short = NAPEŁNIANIE
notice-power-off = Zaraz odcinek bezprądowy: nastawnik na 0
notice-brake = Czas hamować
notice-pull-up = Podjedź dalej: obszar zatrzymania zaczyna się
in-metres = { $what } za { $metres } m
notice-wait-for-signal = Czekaj na sygnał zezwalający

## Outcomes and penalties. `.title` is for the page, and `.event` for the log.

outcome-finished = jazda ukończona
    .title = Trasa ukończona
outcome-signal-passed = minięto „Stój”
    .title = Minięto sygnał „Stój”
outcome-stalled = pociąg utknął
    .title = Pociąg utknął
outcome-ended = jazda przerwana
    .title = Jazda przerwana
outcome-timeout = koniec czasu
    .title = Koniec czasu
outcome-driver-failed = błąd programu
    .title = Błąd programu maszynisty
penalty-overspeed = przekroczenie prędkości
    .title = Przekroczenie prędkości
    .event = przekroczenie prędkości
penalty-signal-passed = minięcie sygnału „Stój”
    .title = Minięcie sygnału „Stój”
    .event = minięcie sygnału „Stój”
penalty-missed-horn = brak sygnału syreną
    .title = Brak sygnału syreną
    .event = brak sygnału syreną
penalty-missed-stop = pominięty postój
    .title = Pominięty postój
    .event = pominięty postój w obszarze zatrzymania
penalty-power-in-neutral = pobór prądu na odcinku bezprądowym
    .title = Pobór prądu na odcinku bezprądowym
    .event = pobór prądu na odcinku bezprądowym
penalty-shp-timeout = nieskasowane SHP
    .title = Nieskasowane SHP
    .event = nieskasowane SHP
penalty-vigilance-timeout = nieskasowany czuwak
    .title = Nieskasowany czuwak
    .event = nieskasowany czuwak
penalty-power-against-brake = jazda z zahamowanym składem
    .title = Jazda z zahamowanym składem
    .event = jazda z zahamowanym składem
at-station = { $what } na stacji { $station }
missed-station = pominięty postój na stacji { $station }

## Events

event-penalty = kara: { $offence }
event-ready =
    { $train } { $waits ->
        [true] czeka na napełnienie hamulców
       *[false] gotów do jazdy
    }
event-start = { $state }, { event-limit }
event-limit = ograniczenie { $limit_kmh } km/h
event-signal = semafor { $aspect }: { $meaning }
event-signal-changed = semafor zmienia się na { $aspect }: { $meaning }
event-sound =
    dźwięk { $number }{ $looped ->
        [true] , zapętlony
       *[false] {""}
    }
named = { $what }: { $name }
event-vigilance = lampka czuwaka
event-buzzer = buczek
event-horn = syrena
event-acknowledge = skasowano czuwak lub SHP
verbatim = { $text }
event-emergency = hamowanie nagłe
event-departs = odjazd
event-departs-from = odjazd ze stacji { $name }
event-stops = zatrzymanie
event-stops-at = postój na stacji { $name }
event-stops-in-zone = postój w obszarze zatrzymania
end-no-track = koniec jazdy: dalej nie ma toru
end-of-route =
    koniec jazdy na końcu { $goes_on ->
        [true] odcinka
       *[false] trasy
    }
end-before-red = koniec jazdy przed stałym sygnałem „Stój”
end-last-stop = koniec jazdy na ostatnim postoju
end-last-station = { end-last-stop }, { $name }
end-signal-passed = jazda przerwana: minięto sygnał „Stój”
end-by-driver = maszynista kończy jazdę
end-timeout = jazda przerwana: skończył się czas
end-driver-failed = program maszynisty zawiódł: { $cause }
end-stalled =
    jazda przerwana: pociąg utknął{ $cause ->
        [before-zero] {" "}przed ograniczeniem do 0
        [before-red] {" "}przed sygnałem „Stój”
        [before-stop] {" "}przed obszarem zatrzymania
        [no-current] {" "}bez prądu
        [under-zero] {" "}przy ograniczeniu do 0
       *[none] {""}
    }

## Rules files. What a key is in is genitive in Polish.

of-rules-file = pliku zasad
rules-tables = liczby wpisuje się pod `[penalties]` lub `[timings]`
expected-table = tabeli z nagłówkiem `[{ $key }]`
of-table = tabeli `[{ $key }]`

## Run files

run-not-text = to nie jest zwykły tekst
    .help = `>>` w Windows PowerShell dopisuje UTF-16; zapisz cały plik w jednym kodowaniu
run-unexpected =
    zamiast { $word } oczekiwano { $expected }{ $has_comma ->
        [true] : oddzielaj słowa spacjami, a ułamki zapisuj z kropką
       *[false] {""}
    }
expected-trigger = warunku
expected-position = pozycji
expected-action = czynności
expected-power = pozycji nastawnika od 0 do 6
expected-brake = stopnia hamowania od 0 do 10
expected-independent = stopnia hamulca dodatkowego od 0 do 4
expected-speed = prędkości od 0 do 1000 km/h
run-triggers =
    podaj czas (12.5s), pozycję (850m, 1.2km), opóźnienie (+3s) lub `stopped`; komentarz zaczyna się
    od `//`
run-no-action = ten wiersz ma warunek, ale nie ma czynności
run-extra-words = wiersz zawiera jedną czynność i nic po niej
    .help = komentarz zaczyna się od `//`
run-misplaced-start = `start` wymaga czasu 0s i pozycji, przed wszystkimi czynnościami
run-start-help = wpisz go w pierwszym wierszu: 0s start 2380m
run-needs-value = po tym słowie brakuje { $expected }
run-two-starts = { $text } nie zgadza się z drugim `start` w tym pliku
    .help = zostaw jeden z nich; { run-if-title }
run-unclear-start = { $text } wygląda na start, ale nie da się go tak odczytać
    .help = { run-start-help }; { run-if-title }
run-no-trigger = { $text } wygląda na czynność, ale nie zaczyna się warunkiem
    .help = zacznij wiersz od czasu (0s), pozycji (850m) lub `stopped`; { run-if-title }
run-if-title = jeśli to tytuł, wpisz przed nim `//`

## Train files

of-train = pociągu
of-type = typu
of-vehicle = pojazdu
train-small-reservoir =
    zbiornik pomocniczy { $auxiliary_l } l nie napełni cylindra { $cylinder_l } l do
    { $cylinder_bar } bar
    .help = ustaw `auxiliary_l` na co najmniej { $least_l } albo zmniejsz `cylinder_l`
train-half-powered = pojazd z napędem musi mieć i `power_kw`, i `tractive_force_kn` powyżej 0
train-unknown-cock = `{ $key }` wymienia przewód, którego nie ma w `couplings` tego pojazdu
train-cannot-start =
    pociąg nie ruszy: ma { $force_kn } kN siły pociągowej wobec { $resistance_kn } kN oporów
    .help = nadaj pojazdowi `power_kw` i wystarczające `tractive_force_kn`
train-no-brakes = żaden pojazd, do którego sięga przewód główny, nie ma siły hamowania
train-supply-help =
    `{ $key }` liczy się w pierwszym pojeździe i w tych, które łączą z nim otwarte sprzęgi "pm"
train-small-main = zawór maszynisty potrzebuje { $least_l } l zbiornika głównego, a ma { $main_l }
train-weak-compressor =
    napełnienie tego pociągu przy jego nieszczelnościach wymaga sprężarek o wydajności
    { $needed_l_per_min } l/min, a zawór maszynisty ma { $delivered }
train-narrow-pipe = przewód główny nie doprowadzi dość powietrza, by napełnić koniec tego pociągu
    .help = zmniejsz nieszczelności lub liczbę pojazdów albo zwiększ `pipe_diameter_mm`
expected-couplings = listy nazw, takiej jak ["tm", "pm"]
train-own-quotes = ujmij każdą nazwę w osobny cudzysłów
train-many-couplings = to przekracza limit { $most } sprzęgów
train-empty = pociąg nie ma pojazdów
    .help = opisz każdy w tabeli `[[vehicles]]`, od czoła do końca
expected-types = tabel z nagłówkami takimi jak `[types.wagon]`
expected-type = typu, czyli tabeli z nagłówkiem takim jak `[types.wagon]`
expected-vehicles = listy tabel, każdej z nagłówkiem `[[vehicles]]`
train-many-vehicles = pociąg przekracza tu limit { $most } pojazdów
train-unknown-type = nie ma typu { $name }
train-nearest-type = najbliższy typ to { $near }
train-describe-type = opisz go w tabeli z nagłówkiem takim jak `[types.wagon]`
train-missing-hose =
    pojazd { $vehicle } pociągu { $name } nie ma "tm" wśród sprzęgów, więc przewód główny obejmuje
    tylko { $reached } z { $total } pojazdów
not-a-brake-model = { $text } nie jest modelem hamulca: wpisz full, simple lub auto
not-an-air-state =
    { $text } nie jest stanem powietrza: wpisz cold, warm, hot lub hot-running, ewentualnie z
    minutami postoju po dwukropku (warm:90)
bad-idle-minutes = { $text } wymaga po dwukropku całkowitej liczby minut postoju, jak w warm:90
long-idle = { $text } przekracza limit { $most } minut postoju (rok)

## Hints

run-actions = dostępne czynności: { $actions }
