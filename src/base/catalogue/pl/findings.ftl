### What `validate` finds.
### Translated by a language model, and not reviewed by a person.

## Syntax

is-a-list = { $name } to lista bitmap lub dźwięków, a nie trasa
    .help = podaj folder trasy albo jej plik trasa.dat
no-records =
    plik { $file } { $is_empty ->
        [true] jest pusty
       *[false] nie zawiera żadnego rekordu
    }
    .help = rekord to wiersz, który zaczyna się nagłówkiem, takim jak `#t` lub `'s`
binary-kind =
    { $kind ->
        [bitmap] bitmapa
        [sound] dźwięk
       *[binary] plik binarny
    }
not-a-list = { $file } to { binary-kind }, a nie lista
not-a-route = { $file } to { binary-kind }, a nie trasa
    .help = podaj folder trasy albo jej plik trasa.dat
zero-bytes = ten wiersz zawiera bajty zerowe, więc nie jest tekstem
unmarked-utf16 = ten plik to UTF-16 bez znacznika BOM
    .help = zapisz go jako ANSI lub UTF-8
appended-utf16 = od tego miejsca tekst jest w UTF-16, tak jak dopisuje go `>>` w Windows PowerShell
    .help = usuń tę część i dopisz ją przez `| Add-Content`
appended-8-bit = od tego miejsca tekst jest 8-bitowy, a plik jest w UTF-16
    .help = usuń tę część, zapisz plik jako ANSI lub UTF-8 i dopisz ją ponownie
entry-number = numer pozycji
no-file-name = ta pozycja ma numer, ale nie ma nazwy pliku
cut-short =
    ten `{ $tag }` jest urwany: ma { $found } z { $total } pól, a pierwsze brakujące to { $next }
    .help =
        zapisuje się go tak: `{ $tag } { $names }`{ $has_points ->
            [true] , ze wszystkimi siedmioma punktami, nawet gdy wierzchołków jest mniej
           *[false] {""}
        }
comma-in-number = { $field } zawiera przecinek: { $word }
    .help = oddzielaj pola spacjami, a ułamki zapisuj z kropką
semicolon-in-number = { $field } zawiera średnik: { $word }
    .help = { comma-in-number.help }
not-finite = { $field } to { $word }, a to nie jest skończona liczba
    .help = program, który to zapisał, mógł podzielić przez zero
not-whole = { $field } musi być liczbą całkowitą, a nie { $word }
not-a-number = { $field } musi być liczbą, a nie { $word }
number-too-large = { $field } to { $word }, poza limitem ±2147483648
byte-order-mark =
    plik { $file } zapisano jako { $encoding } ze znacznikiem BOM, którego gra nie odczyta
lookalike-apostrophe = gra nie odczyta { $text } jako apostrofu `'`
lookalike-minus = gra nie odczyta { $text } jako znaku minus `-`
lookalike-space = gra nie odczyta twardej spacji jako spacji
invisible-mark =
    gra nie odczyta niczego za tym niewidocznym znakiem, który został po sklejeniu plików
unknown-tag = { $word } nie jest nagłówkiem, więc ten wiersz nie jest czytany; { $hint }
did-you-mean = czy chodziło o `{ $tag }`?
tag-or-comment = nagłówek nie zawiera spacji, a komentarz zaczyna się od `//`
extra-fields = { $words } stoi za ostatnim polem i jest pomijane
    .help = pisz jeden rekord w wierszu, a przed komentarzem `//`
stray-line = ten wiersz nie jest rekordem i jest pomijany
    .help = komentarz zaczynaj od `//`
stray-list-line = ten wiersz nie jest pozycją listy i jest pomijany
    .help = pozycja zaczyna się od numeru, jak `7 dom.bmp`; komentarz zaczynaj od `//`
wrapped-record = ten rekord ciągnie się w następnym wierszu

## Fields

out-of-range = { $field } musi wynosić { $expected }, a nie { $value }
value-range = od { $least } do { $most }
value-at-least = { $least } lub więcej
value-positive = więcej niż 0
zero-scale = { $field } nie może wynosić 0
zero-speed-limit = ograniczenia do 0 km/h nie da się minąć
bad-quality = { $field } musi być dodatnią wielokrotnością 4, a nie { $quality }
    .help = wpisz { $fixed }
fixed-value = pole `{ $field }` w `{ $tag }` zawsze wynosi { $fixed }, a nie { $value }
wrong-far-corner =
    `nr_konca` wynosi { $value }, a powinien być równy 3 × numer najdalszego wierzchołka, czyli
    wierzchołka { $first }
    .help = wpisz { $fixed }
zero-anchor = `nr_0` liczy punkty od 1, więc 0 jest czytane jako 1
unused-anchor =
    `nr_0` zaczepia teksturę w punkcie { $anchor }, a wielokąt ma { $count ->
        [one] { $count } wierzchołek
        [few] { $count } wierzchołki
       *[many] { $count } wierzchołków
    }
    .help = podaj wierzchołek albo zapisz punkt zaczepienia jako punkt 6 lub 7

## Geometry

no-area = ten wielokąt nie ma pola: wszystkie jego wierzchołki leżą na jednej prostej
no-texture-direction =
    pierwsze trzy wierzchołki leżą na jednej prostej, więc tekstura nie ma kierunku
    .help = zacznij wielokąt od innego wierzchołka albo usuń ten zbędny
non-planar-polygon = wierzchołek leży { $off_cm } cm poza płaszczyzną tego wielokąta
    .help = przesuń go albo złóż wielokąt z trójkątów
self-crossing-polygon = krawędzie tego wielokąta się przecinają
    .help = podaj wierzchołki zgodnie z ruchem wskazówek zegara
concave-polygon = ten wielokąt jest wklęsły
    .help = podziel go na wypukłe
sloping-level-polygon =
    `#t_p` musi być poziomy, a ten ma wierzchołki na y = { $first } i y = { $other }
    .help = nadaj wszystkim wierzchołkom to samo y albo zmień go na `#t`
could-be-level = ten `#t` jest poziomy, a `#t_p` gra rysowałaby szybciej
    .help = zmień nagłówek i usuń pole `JAKOSC`
slant-across-eye-level = ten wielokąt jest pochyły i przecina poziom oczu maszynisty
    .help = podziel go na dwa na wysokości y = 0
back-face = maszynista widzi ten wielokąt wyłącznie od tyłu
    .help =
        podaj wierzchołki w odwrotnej kolejności, zgodnie z ruchem wskazówek zegara z miejsca
        maszynisty
duplicate-record = ten rekord powtarza wiersz { $line }
obstacle = pociąg przejeżdża przez ten { $noun } na { $at }
no-ground = od { $from } do { $to } pod pociągiem nie ma toru ani ziemi
    .help = ułóż je tam albo popraw km lub obroty, które od nich odchodzą

## Order

km-goes-back = `km` cofa się o { $back_m } m względem wiersza { $line }
    .help =
        zapisuj rekordy według rosnącego km albo popraw wiersz { $line }, jeśli to jego km jest
        błędne
painted-over-nearer =
    ten obiekt stoi za obiektem z wiersza { $line }, ale gra narysuje go na wierzchu
    .help = w obrębie jednego km zapisuj najpierw obiekty dalekie i skrajne
ground-painted-last = obiekt z wiersza { $line } leży pod tym, ale gra narysuje go na wierzchu
    .help = w obrębie jednego km zapisuj najpierw ziemię
nearer-ground = ziemia z wiersza { $line } ma bliższe km, więc gra narysuje ją na tym obiekcie
    .help =
        zakończ tamtą ziemię tam, gdzie zaczyna się ten obiekt, albo przetnij go i nadaj każdej
        części km jej ziemi

## Files. $list is `texture` or `sound`.

list-of =
    { $list ->
        [texture] tekstur
       *[sound] dźwięków
    }
hidden-plan =
    używany jest ten plik, a { $plan } jest pomijany, bo plik zmieniono albo nie powstał z tego planu
    .help = aby użyć planu, podaj jego plik
missing-list =
    brak pliku { $file }, więc { $list ->
        [texture] rysowany jest wzór zastępczy
       *[sound] nic nie słychać
    } ({ entry-count })
    .help =
        wskaż folder gry { setting-assets } albo listę o innej nazwie
        { setting-list }{ or-stand-ins }
likely-list =
    wygląda na nią { $name }: wskaż ją { setting-list } albo folder gry
    { setting-assets }{ or-stand-ins }
or-stand-ins =
    { $list ->
        [texture] ; możesz też włączyć nasze zamienniki { setting-stand-ins }
       *[sound] {""}
    }
entry-count =
    { $list ->
        [texture] { texture-count }
       *[sound] { sound-count }
    }
texture-count =
    { $count ->
        [one] { $count } tekstura
        [few] { $count } tekstury
       *[many] { $count } tekstur
    }
sound-count =
    { $count ->
        [one] { $count } dźwięk
        [few] { $count } dźwięki
       *[many] { $count } dźwięków
    }
entry =
    { $list ->
        [texture] tekstura
       *[sound] dźwięk
    } { $number }
use-count =
    { $uses ->
        [one] { $uses } użycie
        [few] { $uses } użycia
       *[many] { $uses } użyć
    }
renamed-list = ten plik jest brany za listę { list-of } trasy { $name }, bo nosi jej nazwę
    .help = aby użyć innej, wskaż ją { setting-list }
ambiguous-list = za listę { list-of } służy { $file }, ale mogło chodzić o { $unused }
    .help = wskaż właściwą { setting-list }
unlisted-texture = tekstury { $number } nie ma na liście tekstur ({ use-count })
unlisted-sound = dźwięku { $number } nie ma na liście dźwięków ({ use-count })
missing-file = brak pliku { $file } (numer { $number }, { use-count }, pierwsze w wierszu { $line })
    .help =
        { name-the-game }{ $is_sound ->
            [false] {" "}albo włącz nasz zamiennik { setting-stand-ins }
           *[true] {""}
        }
name-the-game = jeśli to plik z gry, wskaż jej folder { setting-assets }
unlisted-signal-picture =
    ten semafor potrzebuje tekstury { $number }, której nie ma na liście ({ use-count })
    .help = { name-the-game }
missing-signal-picture =
    ten semafor potrzebuje tekstury { $number }, czyli pliku { $file }, którego brak ({ use-count })
    .help = { name-the-game }
unreadable-file = nie można odczytać { $file }: { $cause }
unreadable-sky = nie można odczytać nieba, `{ $file }`: { $cause }
unsupported-bitmap = gra może nie wczytać bitmapy { $name }, która jest { $oddities }
    .help =
        zapisz ją jako 8-bitową, nieskompresowaną bitmapę Windows o bokach będących potęgami dwójki,
        do 256
index-past-palette =
    { $name } ma { $pixels ->
        [one] { $pixels } piksel
        [few] { $pixels } piksele
       *[many] { $pixels } pikseli
    } o indeksie spoza palety, która liczy { $colours ->
        [one] { $colours } kolor
        [few] { $colours } kolory
       *[many] { $colours } kolorów
    }; rysujemy je na czarno
    .help = przemaluj je i zapisz bitmapę z pełną paletą 256 kolorów
solid-background =
    tło bitmapy { $file }, { $colour }, nie ma indeksu 0, więc wiersz { $line } pokazuje ją jako
    pełny prostokąt
    .help = ustaw ten kolor jako pierwszy w palecie i zapisz bitmapę w 256 kolorach
unsupported-sound = gra może nie odtworzyć dźwięku { $file }, który jest { $oddity }
    .help = zapisz go jako 8- lub 16-bitowy PCM
path-outside-folder = { $file } prowadzi poza folder trasy, więc nie jest czytany
    .help = skopiuj plik obok trasy albo wskaż jego folder { setting-assets }
listed-twice = { entry } jest już na liście, w wierszu { $line }
unused-entry =
    żaden rekord nie używa { $list ->
        [texture] tekstury
       *[sound] dźwięku
    } { $number }, { $file }

## Sections

bad-status =
    `status` musi wynosić 1, aby zacząć { $section }, lub 0, aby go zakończyć, a nie { $status }
section-without-start = ten znacznik kończy { $section }, ale żaden się nie zaczął
    .help = zacznij go wcześniej znacznikiem `{ $tag } km x z 1`
section-without-end = ten { $section } nigdy się nie kończy
    .help = zakończ go znacznikiem `{ $tag } km x z 0`
nested-section = ten { $section } zaczyna się wewnątrz innego, rozpoczętego w wierszu { $line }
stop-without-current =
    ten obszar zatrzymania leży na odcinku bezprądowym z wiersza { $line }, więc pociąg nie mógłby
    ruszyć

## Signals

aspect-mismatch =
    ten semafor zapowiada „{ $told }”, ale następny, w wierszu { $line }, wskazuje „{ $found }”
unannounced-stop =
    ten semafor świeci na zielono, ale następny, w wierszu { $line }, jest zawsze czerwony
    .help = wpisz 1, aby zapowiedzieć „Stój”
unannounced-hold =
    ten semafor nie zapowiada „Stój”, a następny, w wierszu { $line }, jest czerwony aż do postoju
    .help = wpisz 1, aby zapowiedzieć „Stój”
held-without-stop-zone =
    ten semafor jest czerwony aż do postoju, ale nie poprzedza go obszar zatrzymania
    .help = dodaj parę znaczników `'z_z` albo wpisz 3, aby od razu pokazywał swój sygnał
braking-distance =
    pociąg potrzebuje { $needed_m } m, by zwolnić z { $from } do { $to } km/h, a ostrzeżenie z
    wiersza { $line } stoi tylko { $room_m } m wcześniej
    .help = rozsuń je albo zmniejsz prędkość przed ostrzeżeniem
missing-magnet =
    ten semafor nie ma elektromagnesu SHP, choć { $others ->
        [one] { $others } inny go ma
        [few] { $others } inne go mają
       *[many] { $others } innych go ma
    }
    .help = wstaw `'z_shp km x z 1` około 200 m przed nim

## Curves

unclosed-curve =
    żaden `'k` nie zamyka tego łuku, który ma { $turns ->
        [one] { $turns } znacznik obrotu
        [few] { $turns } znaczniki obrotu
       *[many] { $turns } znaczników obrotu
    } i zaczyna się w wierszu { $line }
    .help =
        zakończ go znacznikiem `'k km x1 z1 x2 z2`: punkt na torze i punkt naprowadzający przed nim
correction-jerk = ten `'k` szarpie pociągiem o { $shift_cm } cm i { $turn_deg }°
correction-jump = ten `'k` przerzuca pociąg o { $shift_cm } cm i { $turn_deg }°
    .help = mapa trasy pokazuje, którędy jedzie pociąg
marker-behind = gdy przychodzi kolej na ten znacznik, jest on już { $late_m } m za pociągiem
    .help = zapisuj znaczniki łuku w kolejności, w jakiej mija je pociąg
km-inside-curve =
    km { $km } leży wewnątrz łuku z km { $curve } ({ $records ->
        [one] { $records } rekord
        [few] { $records } rekordy
       *[many] { $records } rekordów
    })
    .help = zapisz je względem km { $curve } albo przenieś za ostatni znacznik łuku
sharp-curve =
    ten łuk ma promień { $radius_m } m, a wolno go przejechać z prędkością { $speed_kmh } km/h
    .help = złagodź go albo wstaw przed nim `'z_p` na około { $fitting_kmh } km/h

## Using a faulty route

unknown-rule = nie ma reguły o nazwie { $name }
nearest-rule = najbliższa to `{ $meant }`; { all-rules }
all-rules = `mechanik explain` wymienia wszystkie reguły
and-copied = { $fault }; wiersz jest kopiowany bez zmian
and-skipped = { $fault }; wiersz jest pomijany
refused-number = { $file } zawiera liczbę spoza limitu
refused-empty = { $file } nie ma żadnego rekordu, który da się odczytać
refused-strict =
    { $file } ma { $errors ->
        [one] { $errors } błąd
        [few] { $errors } błędy
       *[many] { $errors } błędów
    }, więc z { setting } niczego nie zapisano
refused-unread = pliku { $file } nie da się odczytać w całości, więc niczego nie zapisano

## Hints

known-tags = znane nagłówki to { $tags }

## OpenBVE's plugin

openbve-short = OpenBVE odrzuca plik mający mniej niż { $least } wierszy, a ten ma ich { $count }
    .help = dodaj na końcu puste wiersze
openbve-no-list = OpenBVE nie wczyta trasy, obok której nie ma pliku { $name }
    .help = `mechanik convert --format dat` zapisuje folder z obiema listami; lista może być pusta
openbve-list-line = OpenBVE nie wczyta listy z takim wierszem
    .help = każdy wiersz musi zaczynać się numerem i nie może mieć komentarza
openbve-list-twice = OpenBVE nie wczyta listy, w której numer { $number } występuje dwa razy
openbve-path = w OpenBVE pociąg zjeżdża z toru nawet o { $worst_m } m, od { $from } do { $to }
    .help = `mechanik convert --format openbve` zapisuje trasę, po której jedzie dokładnie
openbve-semaphore = w OpenBVE ten semafor stoi { $off_m } m od swojego miejsca
    .help = zapisz go pod ostatnią wielokrotnością 100 m przed nim
openbve-hidden =
    w OpenBVE wielokąt z wiersza { $line } zasłania ten wielokąt albo przez niego przebija
    .help = przesuń go o kilka jednostek w stronę oczu maszynisty
openbve-drop = w OpenBVE pociąg zapada się w ziemię o { $drop_m } m na { $at }
    .help = nadaj któremuś wielokątowi dokładnie taki km
openbve-signals =
    wtyczka OpenBVE nie ogranicza prędkości przy semaforze, a postój przypisuje następnemu
    .help = `mechanik convert --format openbve` tego nie gubi
openbve-dropped = wtyczka OpenBVE pomija każdy `{ $tag }` (tu jest ich { $count })
openbve-refused =
    wtyczka OpenBVE zgłasza błąd przy każdym `{ $tag }` (tu jest ich { $count }) i go pomija
openbve-heading =
    linia odchyla się tu od kierunku początkowego tak bardzo, że pociąg w OpenBVE jedzie od 0,5 do
    1,45 m na prawo od osi toru
    .help = `mechanik convert --format openbve` zapisuje trasę, po której jedzie dokładnie
