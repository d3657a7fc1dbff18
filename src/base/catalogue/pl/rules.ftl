### What `explain` says of each rule.
### Translated by a language model, and not reviewed by a person.

## Each rule in one line, and why it matters

rule-no-records = Plik bez żadnego rekordu.
    .reason = Jest pusty albo nie jest plikiem trasy: może to lista albo same komentarze.
rule-not-text = Plik lub wiersz, który nie jest tekstem.
    .reason =
        Bajty zerowe oznaczają, że plik jest bitmapą lub innym plikiem binarnym albo że został
        uszkodzony. Takie wiersze są pomijane.
rule-mixed-encoding = Tekst UTF-16 w pliku, który nie jest oznaczony jako UTF-16, lub odwrotnie.
    .reason =
        `>>` w Windows PowerShell dopisuje UTF-16 do każdego pliku. Ani gra, ani edytor nie odczyta
        wyniku, a rekordy z tej części przepadają.
rule-malformed-record = Rekord lub pozycja listy, której nie da się odczytać.
    .reason =
        Ma za mało pól albo pole, które nie jest liczbą. Gra tego nie sprawdza i może się zawiesić.
        Pomijamy taki rekord, a następny czytamy normalnie. Poprawka zamienia przecinki dziesiętne
        na kropki, jeśli liczba pól nie dopuszcza innego odczytania. Zostawia `1,500`, które może
        znaczyć półtora tysiąca, oraz wiersz, który `cut` lub `join` oznaczyło jako przeniesiony.
rule-number-too-large = Liczba spoza zakresu ±2147483648.
    .reason =
        To ponad 10 000 km i więcej, niż mieszczą liczby w grze. Jest to jeden z naszych limitów,
        więc każde polecenie odrzuca trasę z kodem wyjścia 2.
rule-byte-order-mark = Plik zapisany ze znacznikiem BOM albo jako UTF-16.
    .reason =
        Robią tak Notatnik i PowerShell. Gra bierze znacznik za część pierwszego wiersza, a UTF-16
        nie czyta wcale. Poprawka zapisuje plik jako UTF-8 bez znacznika.
rule-lookalike-character = Apostrof lub minus typograficzny, twarda spacja albo niewidoczny znak.
    .reason =
        Trafiają do pliku z tekstem skopiowanym ze strony internetowej lub edytora tekstu; sam opis
        formatu drukuje ‘ zamiast apostrofu. My czytamy je tak, jak wyglądają, a gra nie.
rule-unknown-tag = Wiersz, który wygląda na rekord, ale nie ma znanego nagłówka.
    .reason =
        Zaczyna się od `'` lub `#` albo od nagłówka, który zgubił apostrof. Wiersz jest pomijany.
rule-extra-fields = Słowa za ostatnim polem.
    .reason =
        Są pomijane. Często jakieś pole wpisano dwa razy, liczba zawiera spację albo `#t_p` ma pole
        `JAKOSC`, które przyjmują tylko pozostałe wielokąty.
rule-stray-line = Tytuł lub inny wiersz, który nie jest rekordem.
    .reason = Gra go pomija i my też. Oznaczony jako komentarz nie zostanie wzięty za rekord.
rule-wrapped-record = Rekord, który ciągnie się przez kilka wierszy.
    .reason =
        Czytamy dalej, dopóki wiersze zaczynają się liczbą. Tak zawijają długie wiersze programy
        pocztowe, a inne programy mogą sobie z tym nie poradzić.
rule-out-of-range = Kod lub wartość, której format nie dopuszcza.
    .reason =
        `ile` wynosi od 3 do 5, `nr_0` do 7, `pr_z` i `pr_na` od 0 do 5, `typ_sem` 1 lub 3, `petla`
        i `hz_v` 0 lub 1, a `glosnosc` od 0 do 128. Prędkość, skala obiektu i numer tekstury nie są
        ujemne, a numer dźwięku to -1 lub więcej. Rekord z takim błędem w wierzchołkach, punkcie
        zaczepienia, skali, sygnale lub prędkości nie trafia do świata.
rule-zero-scale = Zero w `dlugosc`, `m_v`, `m_u` lub skali obiektu.
    .reason =
        Przy rysowaniu dzieli się przez każdą z tych liczb. Ujemne `m_v` lub `m_u` jest poprawne:
        odbija teksturę.
rule-zero-speed-limit = Ograniczenie prędkości do 0.
    .reason =
        Żaden pociąg nie minie go bez kary. Aby zakończyć trasę, użyj czerwonego semafora lub
        obszaru zatrzymania.
rule-bad-quality = `JAKOSC`, która nie jest wielokrotnością 4.
    .reason =
        Wymagają tego autorzy formatu. Pole wpływa tylko na zniekształcenia perspektywiczne w grze,
        więc poprawka zaokrągla je w górę.
rule-fixed-value = Inna wartość w polu, które ma tylko jedną.
    .reason =
        `k` w znaczniku dźwiękowym zawsze wynosi 5, a `status` w znaczniku SHP zawsze 1. Nie
        wiadomo, co gra robi z inną wartością.
rule-wrong-far-corner = `nr_konca`, który nie wskazuje najdalszego wierzchołka.
    .reason =
        Jest to 3 × numer wierzchołka o największym z. Jeśli wskazuje inny, gra może usunąć
        wielokąt, gdy ten jest jeszcze widoczny. Nie wiadomo, czy wierzchołki liczy się tu od 0, czy
        od 1, więc przyjmujemy oba sposoby.
rule-unused-anchor = `nr_0`, który wskazuje wierzchołek, jakiego wielokąt nie ma.
    .reason =
        Tekstura jest wtedy zaczepiona w tym, co tam wpisano, zwykle w zerach. Na punkt zaczepienia,
        który nie jest wierzchołkiem, przeznaczono punkty 6 i 7. Wartość 0 jest czytana jako 1.
rule-degenerate-polygon =
    Wielokąt o zerowej powierzchni albo z trzema pierwszymi wierzchołkami na jednej prostej.
    .reason =
        Pierwszego nie widać. Drugi nie ma kierunków tekstury, bo wyznaczają je właśnie te trzy
        wierzchołki.
rule-non-planar-polygon = Wielokąt, którego wierzchołki nie leżą w jednej płaszczyźnie.
    .reason =
        Autorzy formatu wymagają tego dla poprawnego teksturowania. Ze względu na zaokrąglenia
        dopuszczamy do 1 cm.
rule-self-crossing-polygon = Wielokąt, którego krawędzie się przecinają.
    .reason = Dwa jego wierzchołki zamieniono miejscami.
rule-concave-polygon = Wielokąt z wcięciem.
    .reason =
        My rysujemy go tak, jak zapisano, ale program, który jak gra rysuje linia po linii,
        poprawnie wypełnia tylko kształty wypukłe. Dopuszczamy wcięcie do 1 cm.
rule-sloping-level-polygon = `#t_p`, który nie jest poziomy.
    .reason = Gra rysuje go metodą, która działa tylko dla wielokątów poziomych.
rule-could-be-level = Poziomy `#t`, który mógłby być `#t_p`.
    .reason = Gra rysuje `#t_p` szybciej, a jej autorzy proszą, by go używać, gdzie tylko można.
rule-slant-across-eye-level = Pochyły wielokąt, który sięga i powyżej, i poniżej oczu maszynisty.
    .reason =
        Autorzy formatu zabraniają, by obiekt niepionowy przecinał oś y, co rozumiemy jako
        przechodzenie przez y = 0.
rule-back-face = Wielokąt, który maszynista widzi wyłącznie od tyłu.
    .reason =
        Wierzchołki podaje się zgodnie z ruchem wskazówek zegara, patrząc z miejsca maszynisty. My
        rysujemy obie strony ściany, ale gra może tego nie robić, a tekstura jest odbita. Ścianę
        naprawdę odwróconą, jak tylna ściana domu, lepiej pominąć.
rule-duplicate-record = Rekord, który dokładnie powtarza wcześniejszy.
    .reason =
        Zabiera grze czas albo działa dwa razy. Zwykle wklejono blok i nie zmieniono jego km.
        Poprawka usuwa powtórzenie i zostawia jego komentarz. W przypadku `'o` zmienia to tor jazdy,
        więc jest bezpieczna tylko wtedy, gdy `'k` łuku pokazuje, że pociąg skręca za bardzo.
rule-obstacle = Ściana lub obiekt skalowany, przez który przejeżdża pociąg.
    .reason =
        Przyjmujemy, że pociąg zajmuje przestrzeń od osi toru do maszynisty i od 1 m nad szynami do
        jego oczu. Przeźroczyste teksele się nie liczą, więc słup trakcyjny może sięgać nad tor; nie
        liczy się też nic na samym końcu trasy, gdzie jest miejsce na kozioł oporowy.
rule-no-ground = Odcinek dłuższy niż 25 m bez toru ani ziemi pod pociągiem.
    .reason =
        Pociąg jedzie w powietrzu. Zwykle brakuje bloku, ma on złe km albo obroty odchodzą od toru.
        Pomijamy trasę, która w ogóle nie ma ziemi, oraz to, co leży za czerwonym semaforem
        kończącym jazdę. Sceneria może sięgać 200 m za ostatni tor.
rule-km-goes-back = Wartość km o ponad 50 m mniejsza od wcześniejszej.
    .reason =
        Autorzy formatu proszą, by najpierw zapisywać obiekty bliskie, i dopuszczają tylko drobne
        odstępstwa. Gra może przeoczyć spóźniony rekord.
rule-paint-order = Rekord, który gra narysuje na czymś, co stoi przed nim.
    .reason =
        Gra rysuje rekordy jednego km w kolejności z pliku, więc to, co z tyłu, musi być pierwsze.
        Każdy porównujemy z kilkoma poprzednimi, patrząc z 30 m przed oboma. Dalsze km gra rysuje
        najpierw, więc ziemia danego km zakrywa też tor lub peron późniejszego km, pod który sięga o
        ponad pół metra. Efekt pokazuje `render --order paint`.
rule-hidden-plan = Plan jest pomijany, bo obok leży plik trasy.
    .reason =
        Folder z plikiem line.toml oznacza ten plan tylko dopóty, dopóki nie ma w nim pliku trasy
        albo jest w nim niezmieniony wynik budowy. Po ręcznej edycji pliku trasy zmian w planie już
        nie widać.
rule-missing-list = Tekstury lub dźwięki są używane, a nie ma ich listy.
    .reason =
        Trasa rozpowszechniana osobno korzysta z list gry, a `--assets` wskazuje folder, w którym
        one są. `--textures` i `--sounds` wskazują listy o zmienionych nazwach. Do tego czasu
        zamiast tekstur rysowany jest wzór zastępczy.
rule-renamed-list = Lista użyta dlatego, że nosi nazwę pliku trasy.
    .reason =
        Dodatki zmieniają nazwy swoich list, aby mogły leżeć obok list gry. Dla s80.dat bierzemy
        s80_text.dat lub tekstury_s80.dat przed każdym tekstury.dat. Gra czyta tylko zwykłe nazwy i
        takie zapisuje `convert` do folderu.
rule-ambiguous-list = Dwa pliki, z których każdy może być listą tej trasy.
    .reason =
        Przy złej liście każdy numer i tak znajduje bitmapę, a lasy stają się domami. Albo kilka
        list nosi nazwę trasy, albo lista pochodzi z `--assets`, choć w folderze trasy jest własna
        pod inną nazwą.
rule-unlisted-texture = Numer tekstury, którego nie ma w tekstury.dat.
    .reason = Gra nie ma tam czego narysować. Zgłaszamy go raz, przy pierwszym użyciu.
rule-unlisted-sound = Numer dźwięku, którego nie ma w dzwieki.dat.
    .reason = Gra nie ma tam czego odtworzyć. Zgłaszamy go raz, przy pierwszym użyciu.
rule-missing-file = Używana bitmapa lub dźwięk z listy, których pliku brak.
    .reason =
        Trasy dodatkowe zawierają tylko nowe pliki, a resztę biorą z gry, więc jest to wątpliwość, a
        nie błąd. Wielkość liter w nazwach nie ma znaczenia.
rule-missing-signal-picture = Sygnał, którego obrazka nie ma na liście lub na dysku.
    .reason =
        Gra bierze obrazki semaforów z tekstur od 80 do 92, a sygnał migający potrzebuje dwóch. W
        ich miejsce rysujemy własne.
rule-unreadable-file = Bitmapa lub dźwięk, który jest uszkodzony albo jest plikiem innego rodzaju.
    .reason =
        Odrzucamy też bitmapę o boku ponad 4096 pikseli, bitmapy ponad łączne 256 megapikseli i
        dźwięki ponad 128 milionów próbek. Zamiast nich rysujemy wzór zastępczy.
rule-unsupported-bitmap = Bitmapa, którą my umiemy odczytać, a gra być może nie.
    .reason =
        Każda bitmapa, o której wiadomo, że gra ją wczytuje, to 8-bitowa, nieskompresowana bitmapa
        Windows o bokach będących potęgami dwójki, do 256.
rule-index-past-palette = Bitmapa z pikselami, których koloru nie ma w jej palecie.
    .reason = Rysujemy je na czarno, tak jak Pillow i ffmpeg. Nie wiadomo, co rysuje gra.
rule-solid-background =
    Bitmapa obiektu skalowanego, semafora lub `#t_prz`, której tło nie ma indeksu 0.
    .reason =
        Przeźroczysty jest tylko kolor o numerze 0, więc obrazek widać w pełnym prostokącie.
        Programy graficzne często przestawiają paletę przy zapisie. Za tło uznajemy jeden kolor,
        który wypełnia większość górnego rzędu i dziesiątą część całości, chyba że jest tylko ramką
        tablicy.
rule-unsupported-sound = Dźwięk, który my umiemy odtworzyć, a gra być może nie.
    .reason =
        Ówczesne karty dźwiękowe przyjmowały zwykły PCM, 8- lub 16-bitowy, i nic nie wskazuje, by
        gra dekodowała cokolwiek innego.
rule-path-outside-folder = Nazwa na liście, która prowadzi poza folder trasy.
    .reason =
        Działałaby tylko na jednym komputerze, a trasa od kogoś obcego mogłaby w ten sposób
        skopiować twoje pliki do tego, co zapisujemy. Takiego pliku nigdy nie czytamy, podobnie jak
        pliku za dowiązaniem, które prowadzi na zewnątrz.
rule-listed-twice = Numer, który występuje na liście dwa razy.
    .reason = Użyć można tylko jednego z dwóch plików. Bierzemy późniejszy.
rule-unused-entry = Bitmapa lub dźwięk z listy, których nie używa żaden rekord.
    .reason =
        Nie trzeba ich dołączać do trasy. Nie dotyczy to obrazków semaforów ani listy, która
        pochodzi z `--assets` lub służy kilku trasom w jednym folderze.
rule-bad-status = Znacznik odcinka, którego status nie wynosi ani 1, ani 0.
    .reason = 1 zaczyna odcinek, a 0 go kończy. Znacznik z inną wartością pomijamy.
rule-section-without-start =
    Koniec obszaru zatrzymania, odcinka syreny lub bezprądowego, który się nie zaczął.
    .reason =
        Znaczniki łączą się w pary w kolejności, w jakiej mija je pociąg, niezależnie od kolejności
        w pliku.
rule-section-without-end =
    Obszar zatrzymania, odcinek syreny lub bezprądowy, który zaczyna się i nie kończy.
    .reason =
        Gra nigdy nie rozliczy wtedy syreny ani postoju, a pociąg na odcinku bezprądowym nigdy nie
        odzyska zasilania.
rule-nested-section = Odcinek, który zaczyna się wewnątrz innego tego samego rodzaju.
    .reason =
        Pierwszy koniec zamyka oba, więc zapewne brakuje znacznika końcowego. Odcinki różnych
        rodzajów mogą na siebie zachodzić.
rule-stop-without-current = Obszar zatrzymania, który zachodzi na odcinek bezprądowy.
    .reason = Pociąg, który tam stanie, nie ma prądu, by ruszyć.
rule-aspect-mismatch = `pr_na` inne niż to, co wskazuje następny semafor.
    .reason =
        Maszynista dostaje jedną zapowiedź, a zastaje co innego. Zapowiedź „Stój” przed semaforem
        czerwonym aż do postoju jest poprawna, bo przy dojeździe świeci on na czerwono. 40 i 60 km/h
        zapowiada to samo światło, a ciemne semafory pomijamy. Poprawka ufa następnemu semaforowi,
        choć to on może być błędny.
rule-unannounced-stop = `pr_na` równe 0 przed semaforem, który jest zawsze czerwony.
    .reason =
        Przy `pr_na` 0 górne światło jest zielone, więc maszynista dojeżdża do czerwonego z pełną
        prędkością. Poprawka wpisuje 1.
rule-unannounced-hold = Semafor, który nie zapowiada „Stój” przed semaforem czerwonym aż do postoju.
    .reason =
        Taki semafor jest przy dojeździe czerwony, cokolwiek pokaże po postoju na stacji. Poprawka
        wpisuje 1 w `pr_na`.
rule-held-without-stop-zone =
    Semafor czerwony aż do postoju, bez obszaru zatrzymania między nim a poprzednim.
    .reason =
        `typ_sem` 1 świeci na czerwono do momentu zatrzymania się pociągu na stacji. Bez stacji gra
        może nigdy nie podać sygnału zezwalającego.
rule-braking-distance =
    Za krótka droga hamowania przed sygnałem „Stój” lub ograniczeniem.
    .reason =
        Ostrzeżeniem dla semafora jest poprzedni semafor, a dla znacznika prędkości ostatni semafor
        lub znacznik prędkości. Pociąg mija ostrzeżenie tak szybko, jak pozwalają ograniczenia i
        ostatni postój, po czym stosuje pełne hamowanie służbowe. Pociąg wybiera się opcją
        `--train`.
rule-missing-magnet = Semafor bez elektromagnesu SHP, choć ma go co najmniej połowa semaforów trasy.
    .reason =
        Elektromagnes powinien leżeć około 200 m przed semaforem; liczy się każdy od 400 m przed nim
        do 20 m za nim. Nie oczekujemy go tam, gdzie pociąg rusza: przy semaforze czerwonym aż do
        postoju ani do 200 m za obszarem zatrzymania lub początkiem trasy.
rule-unclosed-curve = Ciąg znaczników `'o` bez `'k` na końcu.
    .reason =
        Obroty w grze nie są dokładne i bez korekty pociąg zjeżdża z torów. Ciąg kończy się na
        prostej dłuższej niż 200 m. Poprawka dodaje `'k` tam, gdzie ostatni obrót zostawia pociąg,
        co jest błędem, jeśli brakuje także obrotów.
rule-correction-jerk =
    `'k`, który przesuwa pociąg o ponad 5 cm lub obraca go o ponad ćwierć stopnia.
    .reason =
        Maszynista widzi, jak świat przeskakuje. Poprzedzające znaczniki `'o` nie doprowadzają
        pociągu tam, gdzie według `'k` się znajduje.
rule-correction-jump = `'k`, który przesuwa pociąg o ponad 5 m.
    .reason =
        Pociąg zjechał przed nim z torów. Brakuje obrotów, skręcają one w złą stronę albo korektę
        zapisano dla innego km.
rule-marker-behind = `'o` lub `'k`, który pociąg już minął, gdy przychodzi na niego kolej.
    .reason =
        Działają one w kolejności km, a potem pliku, i ten, który został z tyłu, działa od razu, w
        złym miejscu. Dopuszczamy do 10 cm.
rule-km-inside-curve =
    Wartość km między pierwszym a ostatnim znacznikiem łuku z wcześniejszego km.
    .reason =
        Nie opisano, w którą stronę zwrócony jest układ takiego km. Bierzemy układ łuku
        przesunięty na wprost, więc jego rekordy nie idą za torem. Wszystkiemu wzdłuż łuku
        nadawaj km samego łuku.
rule-sharp-curve = Łuk o wiele za ostry na swoje ograniczenie prędkości.
    .reason =
        Przy dozwolonej lub największej prędkości pociągu przyspieszenie boczne przekracza 7 m/s² i
        prawdziwy pociąg by się wywrócił. Odpowiada to promieniowi poniżej 133 m przy 110 km/h.
        Kolej dopuszcza około 1,5 m/s², ale trasy skręcają ostrzej: jedyny opublikowany łuk ma
        promień 146 m.

## The rest of an explanation

level-fixable = { $level }, poprawka
level-unsafe = { $level }, niepewna poprawka
example-bad = Źle
example-good = Dobrze
sample-damaged = uszkodzony
sample-appended = po `>>` w Windows PowerShell
sample-marked = zapisany jako UTF-8 ze znacznikiem BOM
sample-bitmap = { $bits }-bitowa, { $side } × { $side }
sample-indexed = 2 kolory i piksele o indeksie { $index }
sample-figure = figura na tle o indeksie { $background }
sample-wave = dźwięk
sample-compressed = dźwięk ADPCM
group-Syntax = Składnia
group-Fields = Pola
group-Geometry = Geometria
group-Order = Kolejność
group-Files = Pliki
group-Sections = Odcinki
group-Signals = Semafory
group-Curves = Łuki
manual-title = Reguły
manual-about = Wszystkie reguły `mechanik validate`, tak jak wypisuje je `mechanik explain`.
manual-levels = Jak zmienić poziom reguły, opisuje [validate.md](validate.md).
manual-columns = | reguła | poziom | co znajduje |

## Plans

rule-plan-mistake = Błąd w planie, przez który nie da się go zbudować.
    .reason =
        Błędne klucze, wartości i pliki oraz obiekty, na które nie ma miejsca, są zgłaszane naraz,
        najwyżej 1000. Miejsca nie sprawdzamy, dopóki długość któregoś odcinka jest niepewna. Bez trasy
        nie ma czego sprawdzać, więc tej reguły nie można wyłączyć, a kod wyjścia to 2.

## OpenBVE's plugin

group-OpenBve = OpenBVE, tylko z `-W openbve`
sample-long = i 800 pustych wierszy
sample-crowded = 2000 takich wielokątów
rule-openbve-short = Plik trasy za krótki dla OpenBVE.
    .reason = Jego wtyczka uznaje plik mający mniej niż 800 wierszy za moduł i go nie pokazuje.
rule-openbve-list = Lista, przez którą OpenBVE nie wczyta trasy.
    .reason =
        Jego wtyczka wymaga obu list obok trasy i zawodzi na komentarzu, tytule, wciętym wierszu lub
        powtórzonym numerze.
rule-openbve-path = Odcinek, na którym pociąg w OpenBVE zjeżdża z toru.
    .reason =
        Jego wtyczka skręca pociąg dopiero przy znaczniku następnym po `'o`, a scenerię tylko przy
        `'k` zaokrąglonym do 100 m. Dlatego po każdym `'o` daj drugi o kącie 0, a po skręcie zacznij
        następny km od wielokrotności 100 m, ze znacznikiem `'k km 0 0 0 2000`.
rule-openbve-semaphore = Semafor, który OpenBVE stawia w innym miejscu.
    .reason =
        Jego wtyczka dodaje z do km i odmierza x w układzie, który ma w tym miejscu. W łuku może
        to być inny układ.
rule-openbve-hidden = Wielokąt, który w OpenBVE zasłania wcześniejszy.
    .reason =
        Jego wtyczka umieszcza każdy wielokąt 0,35 mm niżej niż poprzedni, więc trawa zakrywa tor
        leżący w jej płaszczyźnie. Jedna jednostka wysokości wystarcza na 14 wielokątów. Ściany w
        jednej płaszczyźnie migoczą.
rule-openbve-drop = Pełny kilometr, na którym pociąg w OpenBVE zapada się w ziemię.
    .reason =
        Jeśli żaden rekord nie ma takiego km, wtyczka umieszcza tam pociąg tak nisko jak ostatni
        wielokąt pliku.
rule-openbve-ignored = Znaczniki, których wtyczka OpenBVE nie uwzględnia.
    .reason =
        Żaden sposób zapisu tu nie pomoże. `mechanik convert --format openbve` zapisuje trasę w jego
        własnym formacie, który większość z nich zachowuje.
rule-openbve-heading = Linia, która odchyla się od początkowego kierunku o ponad 69°.
    .reason =
        Jego wtyczka uwzględnia miejsce maszynisty, przesuwając całą scenerię o 0,7 m w jednym
        stałym kierunku, co jest słuszne tylko wtedy, gdy linia biegnie tak jak na początku. Żaden
        sposób zapisu trasy tu nie pomoże.
