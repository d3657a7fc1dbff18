### Words that every part uses.
### Translated by a language model, and not reviewed by a person.

## Joining sentences

list-and = { $others } i { $last }
list-or = { $others } lub { $last }
also = { $help }. Ponadto { $also }
help = rada
severity-error = błąd
severity-warning = ostrzeżenie
severity-note = uwaga
line = wiersz { $line }
line-of-file = { $line } pliku { $file }

## Settings, as each front calls them. Each follows “with”, and so is instrumental in Polish.

setting-route =
    { $front ->
        [command] opcją --route NAZWA
        [page] przyciskami poniżej
        [editor] nazwą jej pliku
       *[library] opcją `route`
    }
setting-assets =
    { $front ->
        [command] opcją --assets
        [page] przyciskiem „Pliki gry”
        [editor] ustawieniem `assets`
       *[library] opcją `assets`
    }
setting-textures =
    { $front ->
        [command] opcją --textures
        [page] zwykłą nazwą, tekstury.dat
        [editor] ustawieniem `textures`
       *[library] opcją `textures`
    }
setting-sounds =
    { $front ->
        [command] opcją --sounds
        [page] zwykłą nazwą, dzwieki.dat
        [editor] ustawieniem `sounds`
       *[library] opcją `sounds`
    }
setting-list =
    { $list ->
        [texture] { setting-textures }
       *[sound] { setting-sounds }
    }
setting-encoding =
    { $front ->
        [command] opcją --encoding
        [page] listą „Kodowanie”
        [editor] ustawieniem `encoding`
       *[library] opcją `encoding`
    }
setting-stand-ins =
    { $front ->
        [command] opcją --stand-ins poleceń `render`, `replay` i `convert`
        [page] przełącznikiem „Zamienniki”
        [editor] poleceniem `mechanik view`
       *[library] metodą `with_stand_ins`
    }
setting =
    { $front ->
        [library] opcją `{ $name }`
       *[command] opcją --{ $name }
    }

## Files

io-not-found = nie ma takiego pliku ani folderu
io-denied = brak uprawnień
io-is-folder = to jest folder
io-not-folder = część ścieżki jest plikiem
io-bad-name = żaden plik nie ma i nie może mieć takiej nazwy
io-full = dysk jest pełny
io-read-only = dysk jest tylko do odczytu
io-cut-short = kończy się za wcześnie
file-too-large = { $name } przekracza limit 256 MiB na plik
guessed-code-page =
    plik { $name } odczytano jako { $encoding }, ale to tylko domysł; jeśli litery są błędne, podaj
    jego kodowanie (cp852 dla DOS-u) { setting-encoding }
guessed-resave =
    plik { $name } odczytano jako { $encoding }, ale to tylko domysł; jeśli litery są błędne, zapisz
    go jako UTF-8
guessed-plan = { $notice } albo podaj jego kodowanie { setting-encoding }
interrupted = przerwano

## Values

unknown-encoding =
    { $label } nie jest znanym kodowaniem; polski tekst to zwykle cp852 (DOS), windows-1250,
    iso-8859-2 lub utf-8
unknown-language = język { $name } nie jest dostępny; wpisz pl lub en
not-a-distance =
    `{ $text }` nie jest odległością: podaj metry (850), kilometry z kropką dziesiętną (1.2km) lub
    jednostki trasy (240000u)

## TOML files. Numbers that are to be typed keep their decimal point in every language.

toml-too-large =
    { $name } przekracza limit 1 MiB na plik { $kind ->
        [plan] planu
        [train] pociągu
       *[rules] zasad
    }
toml-invalid = to nie jest poprawny TOML: { $cause }
toml-slip = to nie jest poprawny TOML
toml-twice =
    ten klucz podano dwa razy; zostaw jeden albo zacznij nowy element nagłówkiem w podwójnych
    nawiasach: [[…]]
toml-needs-quotes = tekst ujmij w cudzysłów: "Borki"
toml-open-quote = brakuje cudzysłowu zamykającego
toml-newer =
    ten plik { $kind ->
        [plan] planu
        [train] pociągu
       *[rules] zasad
    } ma wersję { $newer }, nowszą niż wersja { $version }
    .help = do jego odczytu potrzebne jest nowsze wydanie programu mechanik
toml-needs-heading =
    każdy element listy, także pierwszy, potrzebuje własnego nagłówka w podwójnych nawiasach: [[…]]
toml-no-unit = wpisz samą liczbę, w jednostce, którą kończy się nazwa klucza
toml-plain-quotes = wpisz zwykłe cudzysłowy: "
toml-decimal-point = wpisz kropkę dziesiętną, nie przecinek: 1.5
toml-backslash = rozdzielaj foldery znakiem /, bo \ zaczyna w TOML sekwencję specjalną
must-be = { $key }: oczekiwano { $what }
unknown-key = { $key } nie jest kluczem { $place }
nearest-key = najbliższy klucz to `{ $meant }`
known-keys = dostępne klucze: { $keys }
takes-one-of = { $key } przyjmuje { $choices }

## What a value must be. Genitive in Polish.

expected-range = liczby od { $start } do { $end }
expected-count = liczby całkowitej od 1 wzwyż
expected-text = tekstu w cudzysłowie
expected-flag = true lub false, bez cudzysłowu

## What failed, and why

failed = { $what }: { $cause }
cannot-read = nie można odczytać { $name }
cannot-write = nie można zapisać { $name }

## A place in a file

at-line = { $file }:{ $line }: { $message }

## A place on the route

position = { $km } km
