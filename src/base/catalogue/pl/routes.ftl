### Reading routes, their bitmaps and their sounds, and showing them.
### Translated by a language model, and not reviewed by a person.

## Archives

not-a-zip = to nie jest archiwum zip albo jest ono uszkodzone ({ $cause })
zip-too-large = { $name } po rozpakowaniu przekracza limit 1 GiB
other-archive = { $name } to archiwum { $format }, a czytane są tylko archiwa zip
    .help = rozpakuj je, na przykład programem 7-Zip, i podaj folder
is-a-program = { $name } to program, a nie trasa
    .help = podaj folder trasy albo jej plik trasa.dat
zip-member-too-long = jest dłuższy, niż podaje archiwum
nested-zips =
    { $name } przekracza limit dla archiwów w archiwum: 1 GiB po rozpakowaniu i { $depth ->
        [one] { $depth } poziom
        [few] { $depth } poziomy
       *[many] { $depth } poziomów
    }

## Finding a route

link-outside = { $name } to dowiązanie, które prowadzi poza folder trasy
    .help = wskaż jego folder { setting-assets }
several-routes =
    { $path } zawiera { $count ->
        [one] { $count } trasę
        [few] { $count } trasy
       *[many] { $count } tras
    }: { $names }
    .help = wybierz jedną { setting-route }
no-such-route = { $path } nie zawiera trasy o nazwie { $wanted }
    .help = zawiera: { $names }
no-plan = w { $path } nie ma pliku { $plan }
    .help = podaj plik planu
no-route = { $path } nie zawiera żadnej trasy
    .help = trasa to plik trasa.dat albo inny plik .dat z rekordami
off-route = { $at } leży poza trasą, która biegnie od 0 do { $length }
backward-stretch = odcinek od { $start } nie może kończyć się na { $until }
no-record-on-line = { $file } nie ma rekordu w wierszu { $line }
    .help = najbliższy rekord jest w wierszu { $near }

## Records

no-such-field = rekord `{ $tag }` nie ma pola { $name }
value-too-large = { $field } musi mieścić się w ±{ $most }, a nie wynosić { $value }
not-one-record = { $text } nie jest jednym poprawnym rekordem

## Fields, by their keys in JSON

field = `{ $name }` ({ $meaning })
field-km = odległość wzdłuż trasy, w jednostkach
field-x = jednostki w prawo
field-y = jednostki w dół od oczu maszynisty
field-z = jednostki do przodu
field-points = współrzędna punktu
field-corners = liczba wierzchołków
field-anchor = punkt zaczepienia tekstury
field-scale-v = skala tekstury wzdłuż pierwszej krawędzi
field-scale-u = skala tekstury w poprzek pierwszej krawędzi
field-texel-size = wielkość teksela w jednostkach
field-texture = numer tekstury
field-quality = krok korekcji perspektywy w grze
field-far-corner = 3 × numer najdalszego wierzchołka
field-scale = skala obiektu
field-speed-here = kod prędkości przy tym semaforze
field-speed-next = kod prędkości przy następnym semaforze
field-signal-type = typ semafora
field-sound = numer dźwięku
field-reserved = wartość, która w grze zawsze wynosi 5
field-looped = czy dźwięk jest zapętlony
field-pitch-by-speed = czy częstotliwość zależy od prędkości
field-volume = głośność
field-speed-kmh = dozwolona prędkość w km/h
field-status = czy odcinek się zaczyna, czy kończy
field-angle-microrad = kąt w milionowych częściach radiana, dodatni w prawo
field-corrected-x = miejsce ustawienia pociągu, w jednostkach w prawo
field-corrected-z = miejsce ustawienia pociągu, w jednostkach do przodu
field-toward-x = punkt naprowadzający, w jednostkach w prawo
field-toward-z = punkt naprowadzający, w jednostkach do przodu

## Sections. Each is masculine in Polish, as the sentences about them need.

section-horn-section = odcinek syreny
section-stop-zone = obszar zatrzymania
section-no-current-section = odcinek bezprądowy

## Aspects

speed-code =
    { $code ->
        [0] nic
        [1] stój
        [2] 40 km/h
        [3] 60 km/h
        [4] 100 km/h
       *[5] Vmax
    }
aspect-dark = ciemny
aspect-none = brak sygnału
aspect-then-slow = { $here }, potem 40 lub 60
aspect-then = { $here }, potem { $next }

## Kinds of record. The Polish names are those of the format's authors.

tag-polygon =
    { $count ->
        [one] wielokąt
        [few] wielokąty
       *[many] wielokątów
    }
tag-transparent-polygon =
    { $count ->
        [one] wielokąt przeźroczysty
        [few] wielokąty przeźroczyste
       *[many] wielokątów przeźroczystych
    }
tag-level-polygon =
    { $count ->
        [one] wielokąt poziomy
        [few] wielokąty poziome
       *[many] wielokątów poziomych
    }
tag-sprite =
    { $count ->
        [one] obiekt skalowany
        [few] obiekty skalowane
       *[many] obiektów skalowanych
    }
tag-semaphore =
    { $count ->
        [one] semafor
        [few] semafory
       *[many] semaforów
    }
tag-sound-marker =
    { $count ->
        [one] znacznik dźwiękowy
        [few] znaczniki dźwiękowe
       *[many] znaczników dźwiękowych
    }
tag-speed-limit =
    { $count ->
        [one] znacznik prędkości
        [few] znaczniki prędkości
       *[many] znaczników prędkości
    }
tag-horn-marker =
    { $count ->
        [one] znacznik syreny
        [few] znaczniki syreny
       *[many] znaczników syreny
    }
tag-stop-marker =
    { $count ->
        [one] znacznik zatrzymania
        [few] znaczniki zatrzymania
       *[many] znaczników zatrzymania
    }
tag-no-current-marker =
    { $count ->
        [one] znacznik jazdy bezprądowej
        [few] znaczniki jazdy bezprądowej
       *[many] znaczników jazdy bezprądowej
    }
tag-SHP-magnet =
    { $count ->
        [one] znacznik SHP
        [few] znaczniki SHP
       *[many] znaczników SHP
    }
tag-turn =
    { $count ->
        [one] znacznik obrotu
        [few] znaczniki obrotu
       *[many] znaczników obrotu
    }
tag-correction =
    { $count ->
        [one] znacznik korygujący
        [few] znaczniki korygujące
       *[many] znaczników korygujących
    }

## The page

damaged-page = trasa w tej stronie jest uszkodzona
no-route-open = żadna trasa nie jest otwarta
run-before-page = jazda zaczyna się na { $from }, a ta strona dopiero od { $start }

## Pictures

empty-picture = obraz musi mieć co najmniej jeden piksel w każdą stronę
picture-too-large = obraz { $width }x{ $height } przekracza limit 16384 pikseli na bok
not-a-size = { $text } nie jest rozmiarem: zapisz go jak 1280x720
bad-field-of-view = pole widzenia { $fov_deg }° nie mieści się między 1° a 179°
bad-viewing-distance = zasięg widzenia { $distance_m } m nie mieści się między 0,5 m a 100 000 km
no-semaphore = trasa nie ma semafora, który można pokazać
sheet-too-large =
    taki byłby arkusz, który ma { $count ->
        [one] { $count } widok
        [few] { $count } widoki
       *[many] { $count } widoków
    }; weź ich mniej albo zmniejsz rozmiar
sheet-km = w pliku trasy km = { $km }
sheet-held = czerwony; po postoju { $meaning }

## Markers, in a few words

section-begins = { $section } (początek)
section-ends = { $section } (koniec)
marker-limit = { $speed_kmh } km/h
marker-silence = koniec dźwięków
marker-sound = dźwięk { $number }
marker-turn = obrót { $angle_deg }°
marker-magnet = elektromagnes SHP
loops-stop = koniec zapętlonych dźwięków
a-point = punkt

## The map

map-title = Mapa trasy { $name }
map-stretch = od { $from } do { $to } z { $length }
map-summary =
    { $extent }, { $signals ->
        [one] { $signals } semafor
        [few] { $signals } semafory
       *[many] { $signals } semaforów
    }, { $stops ->
        [one] { $stops } obszar zatrzymania
        [few] { $stops } obszary zatrzymania
       *[many] { $stops } obszarów zatrzymania
    }
map-crowded = W tym rzędzie nie mieszczą się wszystkie podpisy.
map-section = { $section } od { $at }, { line }
map-held = { $aspect } po postoju
map-signal = { $label }: { $meaning }, na { $at }, { line }
map-marker = { $what } na { $at }, { line }
legend-limit = prędkość, km/h
legend-semaphore = semafor
legend-held = po postoju
legend-stop-zone = zatrzymanie
legend-no-current = bez prądu
legend-horn = syrena
legend-magnet = SHP
legend-sound = dźwięk

## Route JSON. What serde says of a document's shape is passed on in its own English.

json-wrong = { $file }: { $path }: { $fault }
json-top = na początku
json-too-large = { $value } wykracza poza limit ±{ $most }
json-other-format = { $format } to nie `{ $expected }`
    .help = JSON trasy zapisuje `mechanik convert`
json-version = { $file } to { $format } w wersji { $version }, a to wydanie czyta wersję { $known }
json-newer = może go odczytać nowsze wydanie programu mechanik
json-empty = plik { $file } jest pusty
json-invalid = { $file } nie jest poprawnym JSON-em: { $cause }
json-code-page = { $label } nie jest znanym kodowaniem
json-zero = komentarz nie może zawierać znaku zerowego
json-two-lines = komentarz to jeden wiersz tekstu; z każdego wiersza zrób osobny komentarz
json-bare = goły wiersz nie może dać się czytać jako rekord; usuń `bare`
json-readme = { $file } nie jest nazwą pliku z opisem
json-base64 = to nie jest Base64
json-file-name = { $file } nie może być nazwą pliku na liście

## Lines of a plan

no-such-part = { $name } nie należy do plików trasy, którymi są { $files }

## Why a bitmap or a sound cannot be read

media-cut-short = plik jest urwany
media-past-limit = trasa przekracza z tym plikiem limit { $limit }
limit-of-bitmaps = 256 megapikseli na wszystkie bitmapy
limit-of-sounds = 128 milionów próbek na wszystkie dźwięki
bmp-save-again = otwórz go w programie graficznym i zapisz jako 256-kolorową bitmapę Windows
bmp-other-format = to nie jest plik BMP; { bmp-save-again }
bmp-unknown-header = ma nagłówek nieznanego rodzaju; { bmp-save-again }
bmp-damaged = plik jest uszkodzony albo to rzadka odmiana BMP; { bmp-save-again }
bmp-too-large = ma rozmiar { $width } × { $height }, ponad limit { $most } pikseli na bok
bmp-no-palette = nie ma palety
wav-save-again = otwórz go w edytorze dźwięku i zapisz jako 8- lub 16-bitowy plik WAV PCM
wav-other-format = to nie jest plik WAV; { wav-save-again }
wav-damaged = plik jest uszkodzony albo to rzadka odmiana WAV; { wav-save-again }
wav-silent = nie zawiera żadnego dźwięku

## What is odd about one. In Polish these follow “która jest” and “który jest”.

odd-depth = { $bits }-bitowa
odd-rle = skompresowana metodą RLE
odd-size = rozmiaru { $width } × { $height }
odd-os2 = w formacie OS/2
odd-offset = zapisana z błędnym położeniem pikseli ({ $offset })
odd-adpcm = skompresowany metodą ADPCM
odd-law = skompresowany metodą A-law lub µ-law
odd-deep = zapisany z więcej niż 16 bitami na próbkę

## Stand-ins

stand-in-track = tor
stand-in-rails = szyny
stand-in-ballast = podsypka
stand-in-grass = trawa
stand-in-field = pole
stand-in-water = woda
stand-in-road = droga
stand-in-platform = peron
stand-in-concrete = beton
stand-in-wire = przewód
stand-in-truss = kratownica
stand-in-forest = las
stand-in-fence = płot
stand-in-gantry = bramka
stand-in-building = budynek
stand-in-boards = deski
stand-in-roof = dach
stand-in-name-board = tablica
stand-in-barrier = rogatka
stand-in-tree = drzewo
stand-in-conifer = iglak
stand-in-bush = krzak
stand-in-mast = słup
stand-in-lamp = latarnia
stand-in-sign = wskaźnik
stand-in-person = osoba
