## Czytanie mapy lub zapisu przejazdu

map-unknown-format = to nie jest mapa ani zapis przejazdu
    .help = czytane są .osm.pbf, .osm, JSON z Overpass, GeoJSON, GPX, KML i KMZ
map-damaged = plik jest uszkodzony
    .help = { map-fetch-again }
map-fetch-again = pobierz go lub wyeksportuj jeszcze raz
map-bad-syntax = jego { $format } ma błąd: { $cause }
map-not-degrees = { $text } nie jest szerokością ani długością geograficzną w stopniach
map-bzip = plik jest spakowany programem bzip2
    .help = najpierw go rozpakuj albo weź plik .osm.pbf
map-overpass-failed = Overpass przerwał przed końcem z komunikatem { $remark }
    .help = zapytaj o mniejszy obszar albo z dłuższym `timeout`
pbf-unsupported = plik wymaga czegoś, co nie jest tu czytane: { $feature }
    .help = weź zwykły wycinek, bez historii
map-too-large = { $name } przekracza limit 1 GiB na mapę
    .help = weź wycinek jednego województwa albo wytnij własny poleceniem `osmium extract`
map-unpacks-large = po rozpakowaniu przekracza limit 1 GiB na mapę
    .help = weź plik .osm.pbf
map-much-track = mapa przekracza limit { $most_km } km torów
    .help = { map-too-large.help }
map-swapped = { $name } ma szerokość geograficzną { $lat }°, więc szerokości i długości są zamienione
    .help = w GeoJSON i KML najpierw jest długość
map-off-earth = { $name } ma współrzędne, które nie są stopniami szerokości i długości geograficznej
    .help = wyeksportuj go jeszcze raz w układzie WGS 84 (EPSG:4326)
map-no-railway = w { $name } nie ma kolei
    .help = potrzebne są linie z tagiem `railway=rail` oraz ich węzły
ride-no-line = w { $name } nie ma linii albo stoi ona w miejscu
ride-many-points = { $name } przekracza limit { $most } punktów
ride-several-lines = w { $name } jest kilka linii, które się nie stykają
    .help = zostaw w pliku tylko jedną linię albo je połącz
ride-swapped = nazwane punkty w { $name } leżą na linii dopiero po zamianie szerokości z długością
    .help = { map-swapped.help }
ride-doubles-back = przejazd zawraca po { $at }, a trasa prowadzi tylko w jedną stronę
    .help = utnij plik w tym miejscu albo jako pierwszą i ostatnią stację wybierz nazwane punkty po jednej jego stronie

## Szukanie linii

import-several-lines = na mapie jest więcej niż jedna linia
import-other-end = od tej stacji linia biegnie w kilku kierunkach, więc podaj też jej drugi koniec
import-stations =
    { $front ->
        [command] wybierz dwie stacje opcjami --from i --to:
       *[other] wybierz pierwszą i ostatnią stację:
    } { $names }
import-no-stations = nie ma nazwanych stacji; dodaj je albo zostaw w pliku tylko jedną linię
import-unknown-station = nie ma stacji { $name }
import-nearest-station = czy chodzi o { $names }?
import-same-station = { $name } jest zarazem pierwszą i ostatnią stacją
import-not-connected = żaden tor nie łączy stacji { $from } i { $to }
    .help = mapa może się kończyć między nimi albo mieć przerwę w torze
import-reversal = pociąg ze stacji { $from } do stacji { $to } musi zmienić kierunek koło stacji { $near }
    .help = trasa prowadzi tylko w jedną stronę, więc zaimportuj linię w dwóch częściach
import-too-short = linia ma { $length }, a trasa potrzebuje { $least_m } m
import-too-long = linia ma { $length }, ponad limit 1000 km
import-unbuildable = ta linia nie może być jedną trasą: { $cause }
    .help = zaimportuj ją w częściach
import-exists = { $path } już istnieje, więc niczego nie zapisano
    .help = podaj inny folder albo dodaj --force, żeby go zastąpić
no-origin = trasa nie podaje, gdzie leży na Ziemi
    .help = dodaj do planu `[origin]` albo do pliku trasy komentarz `// origin: SZEROKOŚĆ DŁUGOŚĆ AZYMUT`

## Komentarze w planie

import-heading = Linia z importu. Jej tor leży zwykle { $typical_m } m od źródła, a najdalej { $worst_m } m.
import-no-land = Źródło nic nie mówi o terenie, więc pola i miasta są wymyślone.
import-few-buildings = Pominięto budynki dalsze niż { $reach_m } m od toru, bo plan mieści tylko 1 MiB.
import-made-up-houses = teren zabudowany, ale mapa nie zawiera tu budynków
import-stop = Przystanek { $number }
import-lost-stop = pominięto, bo nie ma tu miejsca na peron: { $name }
import-renamed = tablica nie pomieści nazwy: { $name }
import-moved = odsunięty od toru lub drogi
import-shrunk = zmniejszony, żeby się zmieścił
import-no-room = pominięto: brak miejsca

## Co jest wypisywane

busy-importing = czytanie
import-size = Długość: { $length }; odcinki: { $stretches }; stacje: { $stations }
import-distances =
    Odchyłka toru od źródła: zwykle { $typical_m } m, 95% w granicach { $most_m } m, najdalej { $worst_m } m
    (tolerancja { $tolerance_m } m).
import-changes = Przesunięte lub zmniejszone obiekty: { $changed }. Pominięte: { $left_out }. Wskazują je komentarze w planie.
