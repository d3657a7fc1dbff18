### `--help`.
### Translated by a language model, and not reviewed by a person.

help-gif-mp4-webm =
    Plik .gif; .mp4 lub .webm, przez ffmpeg; folder plików PNG; albo - dla surowych klatek RGBA
help-png-jpeg-bmp = Obraz PNG, JPEG, BMP, WebP, GIF lub PCX, bez względu na rozszerzenie
help-contact-sheet-every = Arkusz widoków wszystkich semaforów
help-contact-sheet-with = Arkusz z widokiem co tyle metrów
help-file-with-records = Plik z rekordami albo - dla standardowego wejścia
help-folder-route-file = Folder, plik trasy, plan, .zip, JSON z `convert` albo -
help-log-events-for = Dziennik zdarzeń dla ludzi albo JSON
help-plan-short-toml =
    Plan to krótki plik TOML ze stacjami, prostymi i łukami; plan na początek zapisuje `mechanik
    new DIR --plan`. Każde polecenie, które tylko czyta trasę, przyjmuje też plan.
help-program-that-drives =
    Program, który prowadzi według protokołu robotów RealTimeBattle. Kilka jedzie po kolei i
    powstaje ranking
help-run-file-follow = Plik jazdy do odtworzenia, zamiast wbudowanego maszynisty
help-run-file-ride = Plik jazdy do obejrzenia, zamiast jazdy wbudowanego maszynisty
help-summary-for-people = Podsumowanie dla ludzi albo wszystkie rekordy jako JSON
help-add-records-this = Dopisz rekordy do tej trasy, folderu lub pliku, zamiast je wypisywać
help-also-replace-files =
    Zastąp także te pliki w DIR, które zmieniono albo których mechanik nie zapisał
help-also-replace-files-that =
    Zastąp także pliki zmienione po zbudowaniu albo takie, których mechanik nie zapisał
help-also-take-fixes =
    Użyj także poprawek, które zgadują zamiar autora; najpierw obejrzyj je przez --diff
help-another-folder-zip =
    Inny folder lub zip, w którym szukać list, bitmap i dźwięków, na przykład folder gry
help-another-number-picks = Inna liczba losuje inną trasę [domyślnie: 0]
help-answer-every-shp = Kasuj za maszynistę każde SHP i czuwak
help-apply-safe-fixes = Wprowadź do plików bezpieczne poprawki i zgłoś to, co zostało
help-approach-outline-what =
    Pokaż i obrysuj obiekt z tego wiersza pliku trasy lub planu; PLIK:N dla wiersza części
help-arguments = Argumenty:
help-begin-map-sheet = Zacznij mapę albo arkusz --every od tej pozycji
help-between-first-route = Między pierwszą a ostatnią trasą losuj z pozostałych, aż do tej długości
help-binary-gltf-in = Binarny glTF, w jednym pliku
help-build-whole-route = Zbuduj z planu całą trasę, z listami, bitmapami i dźwiękami
help-camera = Kamera
help-chain-routes-modules = Połącz trasy lub moduły w jedną, z ich listami, bitmapami i dźwiękami
help-check = Sprawdzanie
help-commands = Polecenia:
help-does-nothing-some = Nic nie robi. Niektóre edytory dodają tę opcję do każdego serwera
help-draw-again-whenever = Rysuj ponownie po każdej zmianie plików trasy
help-draw-driver-view = Narysuj widok z kabiny, arkusz widoków lub mapę
help-drive-route-through = Przejedź trasę przez jej semafory i znaczniki i oceń jazdę
help-drive-build-validate =
    Prowadź, buduj, sprawdzaj, konwertuj i filmuj trasy do Mechanika, polskiego symulatora pociągu z
    1997 roku
help-edit-route-records = Edycja rekordów trasy
help-end-at-this = Zakończ na tej pozycji
help-end-run-here = Zakończ jazdę tutaj
help-errors-would-break =
    Błędy zepsułyby grę lub jazdę, ostrzeżenia to wątpliwości, a uwagi to rady. W folderze lub
    archiwum sprawdzana jest każda trasa, plan i zip, na dowolnej głębokości. Komentarz `// allow:
    REGUŁA` wyłącza regułę w swoim wierszu.
help-examples = Przykłady:
help-exit-1-on = Zakończ z kodem 1 przy błędnym rekordzie, karze lub nieukończonej jeździe
help-explain-rule-validate = Objaśnij regułę polecenia `validate` albo wymień wszystkie
help-find-faults-in = Znajdź usterki w trasach i popraw te, które można bezpiecznie poprawić
help-finding-files = Szukanie plików
help-folders-route-files = Foldery, pliki tras, plany, archiwa zip, JSON z `convert` albo -
help-for-gltf-add = Dla glTF: dodaj niebo jako kopułę wokół trasy
help-gas-flow-along =
    Przepływ powietrza w przewodzie głównym, jedno średnie ciśnienie albo przepływ tylko przy
    zmianach ciśnienia
help-how-far-turns = O ile stopni skręca, do 170; wartość dodatnia to w prawo
help-how-far-one = Jak daleko widać
help-how-far-textures =
    Jak rysować dalekie tekstury [domyślnie: mipmap w MP4 i WebM, poza tym nearest]
help-how-long-1 = Długość; można też pisać 1.2km i 240000u
help-how-many-copies = Liczba kopii [domyślnie z --append: tyle, ile się zmieści do końca trasy]
help-speaks-language-server =
    Używa protokołu Language Server Protocol na standardowym wejściu i wyjściu, więc uruchamia go
    twój edytor. Edytor podaje mu też ustawienia: assets, textures, sounds, encoding, train, rules,
    maxPerRule i fieldNames.
help-number-texture-that =
    Numer tekstury. Tekstura o tym numerze jest zastępowana i zachowuje wielkość w świecie
help-lay-only-track = Ułóż sam tor
help-leave-out-what = Pomiń to, co leży za tą pozycją
help-leave-out-what-lies = Pomiń to, co leży przed tą pozycją
help-leave-speed-limit =
    Nie pokazuj w filmie prędkości, ograniczenia, następnego semafora ani alarmów
help-let-dispatcher-watch =
    Pozwól dyżurnemu ruchu śledzić jazdę i nastawiać semafory, protokołem EU07: tcp://HOST:PORT albo
    w Windows `copydata`
help-limit-driver-program =
    Ogranicz czas procesora programu maszynisty do 5 s plus 2,5 s na każdą minutę jazdy
help-list-at-most = Wypisz najwyżej tyle usterek jednej reguły w jednej trasie; 0 to wszystkie
help-look-drive = Oglądanie i jazda
help-look-at-ride = Oglądaj trasę, jedź nią i prowadź pociąg w przeglądarce
help-make-crossover-which =
    Zrób przejście rozjazdowe, które kończy się równolegle i tyle w bok; wartość dodatnia to w prawo
help-make-module-stretch = Zrób z odcinka trasy moduł, który zaczyna się od 0
help-make-rule-all = Traktuj jako błąd regułę albo wszystkie ostrzeżenia (`warnings`)
help-make-as-many = Zrób tyle kopii, ile zmieści się przed tą pozycją
help-make-video-sound = Przyspiesz film i dźwięk tyle razy względem jazdy
help-one-page-in = Jedna strona, na której każdy może oglądać trasę, jechać nią i prowadzić
help-one-page-with = Jedna strona z wynikiem, wykresami, mapą, każdym semaforem i przebiegiem jazdy
help-only-print-page = Tylko wypisz adres strony
help-options = Opcje:
help-other-penalties-timings = Inne kary i czasy
help-outputs = Pliki wynikowe
help-outside-programs = Programy zewnętrzne
help-polygons-are-clipped =
    Wielokąty są przycinane na obu końcach, a obowiązujące ograniczenie, odcinki i dźwięki są
    przenoszone. Razem z `join` pozwala to wstawić, usunąć lub przesunąć odcinek.
help-possible-values = Możliwe wartości:
help-powers-two-up =
    Potęgi dwójki do 256 [domyślnie: rozmiar zastępowanej tekstury albo najbliższy kształtowi i
    wielkości obrazu]
help-print-curve-crossover =
    Wypisz łuk lub przejście rozjazdowe z torem, ziemią i znacznikami albo dopisz je do trasy
help-print-few-records = Wypisz kilka rekordów wielokrotnie wzdłuż linii albo dopisz je do trasy
help-print-script-that = Wypisz skrypt, który uzupełnia te polecenia w twojej powłoce
help-print-every-rule = Wypisz wszystkie reguły w całości, jako Markdown
help-print-help = Wypisz pomoc
help-print-help-see = Wypisz pomoc (skrót pokaże '-h')
help-print-help-see-more = Wypisz pomoc (więcej pokaże '--help')
help-print-straight-track = Wypisz prosty tor z ziemią albo dopisz go do trasy
help-print-source-line =
    Wypisz wiersz źródłowy tego, co pokazuje ten piksel, licząc od 0,0 w lewym górnym rogu
help-print-this-command = Wypisz tę pomoc albo pomoc polecenia
help-print-version = Wypisz wersję
help-print-what-fix = Wypisz, co zmieniłoby --fix, i niczego nie zmieniaj, nawet z --fix
help-route-folder-route =
    ROUTE to folder, plik trasy, plan (.toml), archiwum .zip, JSON zapisany przez `convert` albo -
    dla standardowego wejścia. Pozycja to metry wzdłuż trasy (850), kilometry (1.2km) lub jednostki
    trasy (240000u).
help-read-route-print = Odczytaj trasę i wypisz podsumowanie albo jej rekordy
help-records-comments-lists = Rekordy, komentarze i listy oraz świat, który tworzą
help-replace-each-missing =
    Zastąp każdą brakującą lub uszkodzoną bitmapę naszą, dobraną według nazwy i sposobu użycia
help-run-again-whenever = Uruchamiaj ponownie po każdej zmianie plików trasy
help-serve-editor-findings =
    Obsługuj edytor: usterki podczas pisania, nazwy pól, podpowiedzi i poprawki
help-set-up-learn = Konfiguracja i pomoc
help-share = Udostępnianie
help-simulated-seconds-each =
    Sekundy symulacji na jedną prawdziwą, z dyżurnym ruchu lub maszynistą, który nie działa krok w
    krok
help-speed-handles-air = Prędkość, nastawy i ciśnienia w każdym kroku
help-start-route-plan =
    Zacznij trasę: plan do edycji albo kilometr linii z bitmapami i częściami do powtarzania
help-start-standing-here =
    Zacznij z postoju w tym miejscu, z obowiązującym tu ograniczeniem i odcinkami
help-straight-track-before = Prosty tor przed początkiem skrętu
help-take-nine-samples = Bierz dziewięć próbek na piksel, co wygładza też krawędzie i przewody
help-air-at-start =
    Powietrze na starcie: cold, warm, hot lub hot-running, oraz jak długo pociąg tak stał
help-bitmap-has-8 =
    Bitmapa ma 8 bitów i boki będące potęgami dwójki, a piksele przeźroczyste mają indeks 0.
    Wypisywany jest jej nowy wiersz listy. Poza listą żaden plik nie jest zastępowany.
help-built-in-driver =
    Prowadzi wbudowany maszynista, chyba że podano plik jazdy lub program maszynisty.
help-clock-flashing-lamp = Zegar: migające światło świeci przez pierwszą połowę każdej sekundy
help-code-page-comments =
    Kodowanie komentarzy i nazw plików, na przykład cp852 (DOS) lub windows-1250 [domyślnie:
    odgadywane]
help-distance-from-one = Odstęp między kolejnymi kopiami. Bez niego powstaje jedna kopia
help-exit-code-0 =
    Kod wyjścia to 0, gdy praca jest wykonana; 1, gdy trasa ma błędy lub nie ma rekordów albo jazda
    z --strict się nie powiodła; 2 przy pomyłce w poleceniu, błędzie odczytu lub zapisu albo
    przekroczeniu limitu.
help-folder-write = Folder do zapisania
help-folder-write-earlier = Folder do zapisania. Wcześniejszy wynik budowy jest w nim zastępowany
help-folder-write-no = Folder do zapisania. Żaden plik w nim nie jest nigdy zastępowany
help-ground-texture-default = Tekstura ziemi [domyślnie: ta, którą kończy się trasa, albo 1]
help-horizontal-field-view = Poziome pole widzenia
help-language-messages-default =
    Język komunikatów [domyślnie: język systemu; angielski w JSON i przy --format short]
help-name-that-dispatcher = Nazwa, pod którą dyżurny ruchu zna ten pociąg [domyślnie: losowa]
help-page-follows-each =
    Strona odświeża się po każdym zapisie plików trasy. Aby dać ją komuś jako jeden plik, użyj
    `mechanik convert ROUTE -o route.html`.
help-picture-size-default =
    Rozmiar obrazu [domyślnie: 1280x720; 420x236 na arkuszu; 384x216 w pliku GIF]
help-plan-code-page =
    Kodowanie planu, na przykład windows-1250, jeśli nie jest to UTF-8 [domyślnie: odgadywane]
help-plan-folder-with = Plan albo folder z plikiem line.toml
help-port-on-127 = Port na 127.0.0.1 [domyślnie: dowolny wolny]
help-radius-driver-path = Promień toru jazdy maszynisty, od 10 m do 100 km
help-route-file-lists = Plik trasy i jego listy; do folderu także bitmapy i dźwięki
help-route-for-players = Trasa dla graczy, tylko z tymi bitmapami i dźwiękami, których używa
help-route-add-folder = Trasa, do której ją dodać: folder lub plik trasy
help-route-never-changed = Trasa. Nigdy nie jest zmieniana
help-routes-in-order = Trasy w kolejności przejazdu. Nigdy nie są zmieniane
help-rule-name-as = Nazwa reguły, którą usterka podaje w nawiasach
help-run-as-run = Jazda jako plik jazdy, który po odtworzeniu daje ten sam wynik
help-shell = Powłoka
help-sound-list-if = Lista dźwięków, jeśli nie jest to dzwieki.dat
help-sound-markers-horn = Zmiksowane znaczniki dźwiękowe, syrena i buczek
help-texture-list-if = Lista tekstur, jeśli nie jest to tekstury.dat
help-track-texture-default = Tekstura toru [domyślnie: ta, którą kończy się trasa, albo 0]
help-train-that-must = Pociąg, który musi zdążyć wyhamować: en57, goods albo plik
help-video-frames-second = Liczba klatek filmu na sekundę
help-width-track-bitmap = Szerokość bitmapy toru [domyślnie: mierzona przy --append, poza tym 128]
help-train = Pociąg
help-turn-picture-into = Zamień obraz na bitmapę, którą wczyta gra, i wpisz ją na listę trasy
help-turn-off-rule = Wyłącz regułę albo wszystkie ostrzeżenia (`warnings`) lub uwagi (`notes`)
help-turn-vigilance-device = Wyłącz czuwak aktywny
help-usage = Użycie:
help-use-only-this = Użyj tylko kolorów tej bitmapy, na wypadek gdyby gra wymagała jednej palety
help-what-write-default = Co zapisać [domyślnie: według rozszerzenia OUT]
help-when-use-colours = Kiedy używać kolorów. Wyłącza je też NO_COLOR
help-where-ends-default = Gdzie się kończy [domyślnie: na końcu trasy]
help-where-ends-in = Gdzie się kończy, zamiast --length
help-where-driver-default =
    Gdzie jest maszynista [domyślnie: 0]. Kilka pozycji po przecinku daje arkusz widoków
help-where-module-begins = Gdzie zaczyna się moduł [domyślnie: na początku trasy]
help-where-begin = Gdzie zacząć
help-where-begin-default =
    Gdzie zacząć [domyślnie: na końcu trasy przy --append, poza tym na początku]
help-which-two-overlapping = Który z dwóch nakładających się obiektów widać
help-which-route-take = Którą trasę wziąć, gdy folder lub zip zawiera kilka
help-write-route = Tworzenie trasy
help-write-nothing-if =
    Niczego nie zapisuj, jeśli rekord jest błędny, zamiast go zachować lub pominąć
help-write-nothing-if-record = Niczego nie zapisuj, jeśli rekord jest błędny, zamiast go pominąć
help-write-only-line = Zapisz tylko line.toml, plan z komentarzami dla `view` i `build`
help-write-records-as =
    Zapisz rekordy jak dla prostego toru. Pierwsza kopia zaczyna się w --at; bez --at i --append
    km się nie zmienia. Przy --append kopie przed końcem trasy idą za jej łukami, a część z innej
    trasy przenosi swoje bitmapy i dźwięki.
help-default = [domyślnie:
help-possible-values-again = [możliwe
help-values = wartości:
help-time-lapse = film przyspieszony
help-what-if-run = jazda próbna, której nie przerwie żaden alarm
help-empty-page-drop = pusta strona, na którą można upuścić zip
help-back-with-bitmaps = i z powrotem, z bitmapami
help-make-longer = i wydłuż ją
help-two-together = i obie części razem
help-another-train-from = inny pociąg, z pustym układem hamulcowym
help-begin-there = zacznij tam
help-en57-goods-train = en57, goods albo plik pociągu
help-en57-goods-train-file = en57, goods albo plik pociągu [domyślnie: en57]
help-every-record-with = wszystkie rekordy, z angielskimi nazwami pól
help-fail-unless-this = zgłoś błąd, jeśli jazda nie jest czysta
help-find-faults = znajdź jej usterki
help-for-blender-godot = dla Blendera, Godota lub przeglądarki 3D
help-for-anyone-drive = by każdy mógł poprowadzić, w przeglądarce
help-for-players-with = dla graczy, tylko z używanymi plikami
help-from-there-end = stamtąd do końca
help-gltf-with-buffer = glTF, z buforem i obrazami obok
help-have-driven = każ ją przejechać
help-in-another-bitmap = w kolorach innej bitmapy
help-in-place-texture = zamiast tekstury 0, w jej rozmiarze
help-list-rules = wymień reguły
help-look-at-drive = obejrzyj ją i poprowadź
help-make-route-longer = wydłuż trasę
help-modules-picked-at = moduły wybrane losowo
help-modules-that-use = moduły, które używają plików gry
help-one-copy = jedna kopia
help-one-stretch = jeden odcinek
help-only-print-records = tylko wypisz rekordy
help-write-records-then = albo pisz rekordy: przeczytaj my-route/trasa.dat
help-over-next-track = na sąsiedni tor
help-plan-line-diagram-again = plan i schemat linii
help-print-20-copies = wypisz 20 kopii
help-ride-this-run = obejrzyj tę jazdę
help-see-each-change = oglądaj każdą zmianę po zapisie
help-share-as-one = udostępnij ją jako jeden plik
help-south-begins-where = south zaczyna się tam, gdzie kończy się north
help-start-route = zacznij trasę
help-strictly-line-for = surowo, po jednym wierszu na usterkę
help-command-give-your = polecenie, które podajesz edytorowi
help-whole-route-at = cała trasa na jeden rzut oka
help-then-edit-my = potem edytuj my-line/line.toml
help-round-length = do okrągłej długości
help-delete-from-2 = aby usunąć od 2 do 2,7 km: to, co przedtem,
help-edit-with-script = do edycji skryptem
help-left-printed = w lewo, wypisany
help-right = w prawo
help-under-lowest-free = pod najniższym wolnym numerem
help-what-fix-would = co zmieniłoby --fix
help-what-driver-meets = co po kolei spotyka maszynista
help-what-comes-after = to, co potem,
help-what-does-this = co rysuje ten wiersz?
help-what-in = co w niej jest
help-which-line-drew = który wiersz narysował ten piksel?
help-why-matters-with = dlaczego to ważne, ze złym i dobrym przykładem
help-with-charts-map = z wykresami, mapą i każdym semaforem
help-with-game-own = z bitmapami z gry
help-write-game-files = zapisz pliki gry
help-file-write-file =
    Plik PNG do zapisania, plik SVG lub PNG dla --map albo - dla standardowego wyjścia
help-plan-line-diagram = Plan i schemat linii, jako SVG lub PNG
help-with-source-lines =
    Z fragmentem pliku (human), jeden wiersz na usterkę (short), JSON albo SARIF
help-nearer-plane-later = Bliższy; w jednej płaszczyźnie późniejszy rekord
help-that-game-paints = Ten, który gra rysuje jako ostatni
help-game-does-they = Jak w grze; w ruchu migoczą
help-from-smaller-copies = Z mniejszych kopii, które nie migoczą
help-list-what-train = Wypisz po kolei, co mija pociąg: semafory, ograniczenia, stacje i łuki
help-each-limit-force =
    Każdy wiersz podaje obowiązujące ograniczenie i odstęp od poprzedniego obiektu tego rodzaju.
    Przy sygnale „Stój” i niższym ograniczeniu jest droga hamowania, której pociąg potrzebuje, i ta,
    którą ma.
help-spreadsheet = do arkusza kalkulacyjnego
help-same-picture = to samo na obrazku
help-signal-limit-station =
    Dowolne z: signal, limit, station, section, magnet, sound i curve, po przecinku
help-begin-list-this = Zacznij listę od tej pozycji
help-people-spreadsheet-program = Dla ludzi, do arkusza albo dla programu
help-compare-routes-what = Porównaj dwie trasy według treści, a nie zapisu
help-spelling-code-page =
    Pisownia, strona kodowa, kolejność rekordów, numery tekstur i spakowanie nie mają znaczenia. Kod
    wyjścia to 0, gdy trasy są równoważne, 1, gdy się różnią, i 2, gdy którejś nie da się odczytać.
help-with-views-each = z widokami każdego zmienionego miejsca
help-earlier-route-folder =
    Wcześniejsza trasa: folder, plik trasy, plan, .zip, JSON z `convert` albo -
help-later = Późniejsza trasa
help-line-each-change = Po wierszu na zmianę albo JSON
help-also-write-page = Zapisz też stronę z oboma schematami linii i widokami przed zmianą i po niej
help-train-runs-goods = Pociąg do obu jazd: en57, goods albo plik
help-list-every-route = Wypisz wszystkie trasy z folderów i zipów, z ich stanem, kopiami i wersjami
help-searches-validate-does =
    Szuka tak jak `validate`, także w zipach wewnątrz zipów. To, czego nie da się otworzyć, jest
    wymieniane i daje kod wyjścia 1 lub 2, ale reszta trafia na listę.
help-site-which-each = witryna, w której każdą można przejechać
help-also-write-site = Zapisz też w tym folderze witrynę: spis i stronę do jazdy dla każdej trasy
help-replace-files-site = Zastąp pliki witryny, które zmieniono albo których mechanik nie zapisał
help-make-rule-warning = Zmień regułę w ostrzeżenie albo włącz reguły `openbve`
help-convert-route-page =
    Zamień trasę na stronę WWW, glTF, JSON, GeoJSON, zip lub trasę OpenBVE albo z powrotem na pliki gry
help-file-write-folder =
    Plik do zapisania, folder dla `dat` i `openbve` albo - dla standardowego wyjścia
help-openbve-also-replace =
    Dla `dat`, `zip` i `openbve`: zastąp też pliki zmienione później lub niezapisane przez
    mechanika, a nawet plik wejściowy
help-openbve-train-make =
    Dla `openbve`: pociąg, który ma powstać: en57, goods albo plik [domyślnie: en57]
help-openbve-package-manager = dla menedżera pakietów OpenBVE
help-route-train-openbve = Trasa i pociąg dla OpenBVE: folder albo .zip dla jego menedżera pakietów
help-import = Zrób plan prawdziwej linii z mapy lub z zapisu przejazdu
help-import-long =
    MAP to dane OpenStreetMap (.osm.pbf, .osm, JSON z Overpass lub GeoJSON) albo linia w GPX, KML
    lub KMZ. Nic nie jest pobierane z sieci.
help-import-stands = postoje stają się stacjami
help-import-real = albo weź prawdziwą linię
help-import-map = Mapa lub zapis przejazdu
help-import-folder = Folder, w którym ma być zapisany line.toml
help-import-from = Pierwsza stacja. Bez niej dla mapy z wieloma liniami wypisywane są stacje
help-import-to = Ostatnia stacja
help-import-via = Stacja po drodze; kilka podaj po kolei
help-import-tolerance =
    Jak daleko tor może leżeć od źródła; więcej daje mniej łuków [domyślnie: według źródła]
help-import-force = Zastąp istniejący line.toml
help-geojson = Tor, stacje i semafory trasy o znanym położeniu, do nałożenia na mapę
