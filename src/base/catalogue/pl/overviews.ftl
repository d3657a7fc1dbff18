### `sequence`, `diff` and `catalog`.
### Translated by a language model, and not reviewed by a person.

## What the train meets

met-kind-signal = semafor
met-kind-limit = ograniczenie
met-kind-station = stacja
met-kind-section = odcinek
met-kind-magnet = elektromagnes
met-kind-sound = dźwięk
met-kind-curve = łuk
met-signal =
    { $held ->
        [true] S1, po postoju { $aspect }
       *[false] { $aspect }
    }: { $meaning }
met-with-length = { $what }, { $length_m } m
met-without-end = { $what }, bez końca
met-nothing = pociąg nie mija tam niczego takiego
limit-lifted = Vmax
curve-turn =
    { $angle_deg }° { $side ->
        [left] w lewo
       *[right] w prawo
    }
curve-with-radius = promień { $radius_m } m, { $turn }
unknown-kind = { $text } nie jest rodzajem: wpisz { $kinds }

## The columns of tables

column-km = km
column-kind = rodzaj
column-what = opis
column-limit = km/h
column-since = odstęp
column-needs = hamowanie
column-has = dostępne
column-line = wiersz
column-route = trasa
column-title = tytuł
column-stations = stacje
column-errors = błędy
column-warnings = ostrzeżenia
column-missing = brakujące pliki
column-drive = jazda

## Changes

counted = { $count } { $noun }
count-of-stations =
    { $count ->
        [one] { $count } stacja
        [few] { $count } stacje
       *[many] { $count } stacji
    }
count-of-sections =
    { $count ->
        [one] { $count } odcinek
        [few] { $count } odcinki
       *[many] { $count } odcinków
    }
km-range = { $from }-{ $to } km
a-curve = łuk
a-correction = korekta
no-name = bez nazwy
sound-cue =
    { $name }, { $percent }%{ $looped ->
        [true] , zapętlony
       *[false] {""}
    }{ $follows ->
        [true] , zależny od prędkości
       *[false] {""}
    }
thing-at = { $what } na { $at }
change-at =
    { $verb ->
        [removed] usunięto
        [added] dodano
        [moved] przesunięto
       *[changed] zmieniono
    } na { $at }: { $what }
change-of = { $change } ({ $what })
change-slight = { $change }, tylko w znacznikach (nadal { $what })
change-from-to = { $change }: { $before } → { $after }
change-moved = przesunięto z { $from } na { $to }: { $what }
change-stretch =
    { $is_new ->
        [true] wstawiono
       *[false] wycięto
    } { $length_m } m na { $at }
change-file-differs = plik { $name } się różni
change-file-found = plik { $name } jest, a wcześniej go brakowało
change-file-lost = brakuje pliku { $name }, który wcześniej był
change-faulty-lines = wiersze, których nie da się użyć: { $before } → { $after }
diff-count =
    { $count ->
        [0] Trasy są równoważne.
        [one] 1 zmiana.
        [few] { $count } zmiany.
       *[many] { $count } zmian.
    }
diff-title = { $a } → { $b }
diff-before = Przed
diff-after = Po
diff-left-out = Widoki ma tylko { $count } pierwszych miejsc.
diff-stdin-twice = tylko jedna z dwóch tras może pochodzić ze standardowego wejścia
effect-heading = Jazda wbudowanego maszynisty
effect-none = bez różnicy
effect-outcome = wynik { $before } → { $after }
effect-distance = droga { $before } → { $after }
effect-time =
    czas { $before } → { $after }, o { $seconds } s { $is_longer ->
        [true] dłużej
       *[false] krócej
    }
effect-points = punkty karne { $before } → { $after }

## Catalogs

catalog-drive =
    { $drivable ->
        [true] przejezdna do końca
       *[false] staje na { $at }
    }
catalog-copy = kopia trasy { $name }
catalog-version = wersja trasy { $name }, zgodna w { $percent }%
catalog-progress = Wczytane trasy: { $count }
catalog-total =
    Trasy: { $count }. Przejezdne do końca: { $drivable }. Kopie: { $copies }. Wersje:
    { $versions }. Nie udało się otworzyć: { $unopened }.
count-of-missing =
    { $count ->
        [one] brak 1 pliku
        [few] brak { $count } plików
       *[many] brak { $count } plików
    }
site-needs-folder = witryna jest folderem i nie może trafić na standardowe wyjście
site-title = Trasy do Mechanika
site-search = Szukaj
site-order = Sortuj
site-by-title = tytuł
site-by-length = długość
site-by-stations = stacje
site-by-errors = błędy
site-by-missing = brakujące pliki
site-language = In English
site-unopened = Tych plików nie udało się otworzyć
