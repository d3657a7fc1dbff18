### Files, programs, the link and exports.
### Translated by a language model, and not reviewed by a person.

## Exports

glb-too-large = przekroczyłby 4 GiB, które mieści plik .glb
wav-too-large = przekroczyłby 4 GiB, które mieści plik WAV
too-large-for-page = pliki trasy przekraczają limit 200 MiB na stronę
video-not-written = film nie został zapisany
cannot-encode = nie można zakodować obrazu

## The report

report-title = Jazda po trasie { $name }
report-outcome = Wynik
report-penalty = Kara
report-point-count = { $points } pkt
report-time = Czas
report-distance = Dystans
report-train = Pociąg
report-penalties = Kary
report-position = Miejsce
report-points = Punkty
report-kind = Rodzaj
report-source = Źródło
report-stations = Stacje
report-arrives = Przyjazd
report-departs = Odjazd
report-station = Stacja
report-missed = { $station }, minięta bez zatrzymania
report-speed = Prędkość
report-brake = Hamulec zespolony
report-map = Mapa
report-signals = Semafory, jak widział je maszynista
report-left-out =
    Pominięto { $count ->
        [one] { $count } dalszy semafor
        [few] { $count } dalsze semafory
       *[many] { $count } dalszych semaforów
    }.
report-timeline = Przebieg jazdy
report-kmh = km/h
report-event = Zdarzenie
report-picture = Semafor wskazujący { $caption }
report-clears = { $caption }, aż zmieni się na { $aspect }
chart-speed-title = Prędkość i ograniczenie wzdłuż trasy
chart-speed = prędkość
chart-limit = ograniczenie
chart-dots = kropki: semafory; obwódka: „Stój” do postoju
chart-rings = kółka: kary
chart-brake-title = Ciśnienie w przewodzie głównym i cylindrach w czasie
chart-vehicle = pojazd { $vehicle }
chart-lines = cienka: przewód główny, gruba: cylinder

## The video's display, which has room for twelve letters

hud-limit = maks { $limit_kmh }
hud-independent = ham. dod. { $step }
hud-standing = postój
hud-coasting = wybieg
hud-power = jazda { $power }
hud-brake = hamulec { $brake }

## Writing files

train-names = pociąg to `en57`, `goods` albo ścieżka do pliku TOML z opisem pociągu
would-replace-own = { $name } jest jednym z plików trasy i zostałby nadpisany
would-replace-route = { $output } należy do trasy i zostałby nadpisany
    .help = zapisz gdzie indziej albo najpierw go usuń
folder-locked = zablokował go inny program
cannot-write-to = nie można zapisywać w { $folder }
cannot-create = nie można utworzyć folderu { $path }
cannot-remove = nie można usunąć { $path }
cannot-watch = nie można obserwować { $path }
cannot-listen = nie można nasłuchiwać na porcie { $port }
cannot-start = nie można uruchomić { $program }
link-or-device = { $path } to dowiązanie lub urządzenie, więc nie jest zapisywany
    .help = usuń go albo zapisz gdzie indziej
read-only = plik jest tylko do odczytu
already-there = { $path } już istnieje, więc niczego nie zapisano
changed-since-read = { $path } zmienił się od chwili odczytu, więc niczego nie zapisano
    .help = uruchom polecenie ponownie
close-programs = zamknij programy, w których jest otwarty
leads-outside = { $name } prowadzi poza zapisywany folder
device-name = { $part } to w Windows nazwa urządzenia
reserved-name = trasa nie może nazywać się { $name }
not-a-plain-file = { $path } to folder, potok lub urządzenie
    .help = { link-or-device.help }
protected = { $path } { $cause }, więc niczego nie zapisano
    .help =
        zapisz gdzie indziej albo użyj { $front ->
            [library] opcji `force`
           *[command] --force
        }
protected-route = jest jednym z plików trasy
protected-input = jest jednym z plików wejściowych, a tych nigdy nie zmieniamy
protected-plan = jest jednym z plików planu
protected-built = zmieniono po zbudowaniu
protected-written = zmieniono po zapisaniu
protected-foreign = już istnieje, a nie zapisał go ten program
protected-in-use = różni się, a może go potrzebować inna trasa lub to polecenie
write-elsewhere = zapisz do innego folderu
port-in-use = używa go inny program
cannot-watch-stdin = standardowego wejścia nie można obserwować

## Video

no-encoder = ffmpeg nie ma kodera { $missing }, którego wymaga { $name }
    .help = podaj plik .gif, który nie wymaga programu ffmpeg
other-encoder =
    podaj plik .{ $extension }, bo { $name } umie zapisać, albo plik .gif, który nie wymaga programu
    ffmpeg
cannot-run-ffmpeg = nie można uruchomić programu ffmpeg
not-on-path = nie ma go w PATH
needs-ffmpeg = MP4 i WebM wymagają programu ffmpeg; plik .gif ani folder klatek PNG go nie wymaga
ffmpeg-failed = ffmpeg zawiódł ({ $status }): { $last }
no-reason = nie podał przyczyny
unknown-video = nie wiadomo, jakiego rodzaju filmem ma być { $path }
    .help = podaj plik .gif, .mp4 lub .webm, folder na klatki PNG albo - dla surowych klatek
gif-too-fast = GIF nie może pokazywać więcej niż { $most } klatek na sekundę
cannot-write-frames = nie można zapisać klatek

## The dispatcher link

cannot-open-link = nie można otworzyć łącza z dyżurnym ruchu
copydata-identity = `copydata` nie ma identyfikatorów; ma je tylko łącze tcp://
copydata-needs-windows = `copydata` przesyła komunikaty między oknami, co potrafi tylko Windows
    .help = tutaj użyj dyżurnego pod tcp://HOST:PORT albo uruchom obok niego mechanik.exe w Wine
no-dispatcher = brak dyżurnego ruchu: { $cause }
link-no-window = nie jest otwarte żadne okno klasy { $class }
link-start-first = najpierw uruchom program dyżurnego ruchu
link-window-closed = jego okno zostało zamknięte
link-blocked = Windows blokuje nasze komunikaty do niego; czy działa jako administrator?
link-window-hung = jego okno nie odpowiadało przez { $seconds } s
link-our-window-closed = inny program zamknął nasze okno
link-bad-address = { $address } nie jest adresem dyżurnego ruchu
    .help = wpisz tcp://HOST:PORT, na przykład tcp://127.0.0.1:5555, albo w Windows `copydata`
link-long-identity = identyfikator ma najwyżej 255 bajtów
no-dispatcher-at = brak dyżurnego ruchu pod { $address }: { $cause }
    .help = najpierw uruchom program dyżurnego ruchu; musi otworzyć tam gniazdo ROUTER ZeroMQ
link-failed = połączenie zawiodło
link-no-answer = nic nie odpowiedziało w ciągu { $seconds } s
link-handshake = uzgadnianie ZeroMQ nie powiodło się ({ $cause })
link-broke-protocol = złamał protokół ZeroMQ
link-closed = połączenie zostało zamknięte
link-unread = nie odbiera swoich komunikatów
link-too-many-orders = wydał więcej poleceń, niż jazda może zapamiętać
link-gone = dyżurny ruchu się rozłączył: { $cause }
link-gone-on = dyżurny ruchu się rozłączył: { $cause }; jazda trwa dalej
link-ignoring = pomijam komunikat od dyżurnego ruchu: { $problem }
link-ignored =
    pominięto { $messages ->
        [one] { $messages } komunikat
        [few] { $messages } komunikaty
       *[many] { $messages } komunikatów
    } od dyżurnego ruchu
link-long-message = jego długość w bajtach przekracza { $most }
link-not-a-frame = to nie jest ramka EU07
link-no-code = ramka nie ma kodu
link-long-frame =
    ramka { $code } ma ponad { $most ->
        [one] { $most } bajt
        [few] { $most } bajty
       *[many] { $most } bajtów
    } danych
link-frame-no-request = ramka { $code } nie jest żądaniem
link-bad-frame = ramka { $code } jest błędnie zbudowana
link-empty = jest pusty
link-bad-code = jego pierwsza część nie jest 4-bajtowym kodem
link-code-no-request = kod { $code } nie jest żądaniem
link-wrong-parts = kod { $code } ma niewłaściwe części
link-needs-speed = `{ $name }` wymaga skończonej prędkości
link-bad-time = czas to ułamek doby, od 0 do poniżej 1
link-unknown =
    nie ma { $kind ->
        [event] zdarzenia
        [track] toru
        [section] odcinka
        [vehicle] pojazdu
       *[command] polecenia
    } { $name }
link-orders = dyżurny ruchu nakazuje { $kmh } km/h
link-order-lifted = dyżurny ruchu odwołuje nakaz prędkości
link-traction-cut = dyżurny ruchu odłącza napęd
link-traction-back = napęd przywrócony

## Driver programs

driver-open-quote = cudzysłów nie jest zamknięty
driver-no-program = nie wskazuje żadnego programu
driver-warning = maszynista { $name }: { $text }
driver-last-warning = { $explanation }; kolejne jego ostrzeżenia nie będą pokazywane
driver-takes-controls = { $name } przejmuje prowadzenie
driver-no-cpu-time = nie można odczytać jego czasu procesora
driver-cpu-low = zostało mu { $left_s } s czasu procesora
driver-cpu-spent = zużył swoje { $allowed_s } s czasu procesora
driver-no-done = przez { $seconds } s nie wysłał `Done`; czy opróżnia bufor wyjścia?
driver-no-message =
    przez { $seconds } s nie wysłał poprawnego komunikatu; czy opróżnia bufor wyjścia?
driver-unread = przez { $seconds } s nie czytał swojego wejścia
driver-misses-ticks = nie nadąża z czytaniem wejścia i gubi takty
driver-flooded = zalał swoje wyjście: ponad { $most } wierszy na takt
driver-long-line =
    wypisał wiersz, który ma ponad { $most ->
        [one] { $most } bajt
        [few] { $most } bajty
       *[many] { $most } bajtów
    }
driver-closed-output = zamknął swoje wyjście
driver-exited = zakończył się z kodem { $code }
driver-ended = został zakończony: { $status }
driver-stderr-cut = (pokazano tylko jego pierwsze { $most } wierszy)
driver-log-cut = dziennik zachowuje tylko jego pierwsze { $most } wierszy
driver-no-name = nie podał `Name` na starcie; czy opróżnia bufor wyjścia?
driver-no-colour = nie podał `Colour` na starcie
driver-break = `Break` pisze się teraz `Brake`
driver-slip = { $line } { $problem }
slip-no-arena = nie ma areny, na której mógłby rysować
slip-too-early = przyszedł przed `Name` i `Colour`
slip-too-late = przyszedł po starcie
slip-no-option = nie jest opcją w tym systemie
slip-needs-lock-step = wymaga `RobotOption 100 1` na starcie
slip-needs-number = wymaga skończonej liczby
slip-needs-two = wymaga dwóch liczb całkowitych
slip-needs-name = wymaga nazwy
slip-needs-colours = wymaga dwóch kolorów szesnastkowych
slip-needs-position = wymaga pozycji od 0 do 6
slip-no-message = nie jest komunikatem
