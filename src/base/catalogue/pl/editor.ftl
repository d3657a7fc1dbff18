### The language server.
### Translated by a language model, and not reviewed by a person.

## Hover

hover-fields = Pola: { $names }
pair = { $first }, { $second }
list-noun =
    { $list ->
        [texture] tekstura
       *[sound] dźwięk
    }
hover-replaced = Zastąpiona pozycją z wiersza { $line }
hover-held = „Stój” aż do postoju
hover-unheld = zawsze pokazuje swój sygnał
hover-begins = początek
hover-ends = koniec
hover-yes = tak
hover-no = nie
hover-volume = { $percent }% pełnej głośności
hover-texel = teksel ma { $size_m } m
hover-sprite = Ma { $width } m szerokości i { $height } m wysokości
hover-passes = Pociąg mija ten { $noun } na { $at }
hover-at-station = { $what }, na stacji { $station }
hover-held-aspect = Czerwony, dopóki pociąg nie stanie i nie odczeka, potem { $name }: { $meaning }
hover-aspect = Sygnał { $name }: { $meaning }
hover-point =
    { $is_corner ->
        [true] wierzchołek
       *[false] punkt
    } { $number }, { $meaning }
hover-rail-level = na poziomie szyn
sided =
    { $value }{ $unit }{ $side ->
        [left] {" "}w lewo
        [right] {" "}w prawo
        [up] {" "}w górę
        [down] {" "}w dół
        [behind] {" "}do tyłu
        [ahead] {" "}do przodu
        [below] {" "}pod szynami
        [above] {" "}nad szynami
       *[none] {""}
    }
hover-silence = wyłącza zapętlone dźwięki
hover-unlisted = nie ma na liście { list-of }
hover-pixels = { $width } × { $height } px
hover-clip = { $seconds } s przy { $rate_hz } Hz
hover-missing = którego brak
hover-outside = który leży poza folderem trasy
hover-unreadable = którego nie można odczytać: { $cause }
hover-bad-bitmap = to nie jest plik BMP albo jest uszkodzony
complete-silence = wyłącz zapętlone dźwięki

## Outline

outline-station = Stacja na { $at }
outline-zone = obszar zatrzymania od { $from } do { $to }
outline-open-zone = obszar zatrzymania od { $at }
outline-semaphore = Semafor { $name } na { $at }
outline-held = „Stój” do postoju; { $meaning }
outline-curve = Łuk { $angle } na { $at }
outline-curve-end = do { $at }
outline-radius = { $detail }, promień { $radius_m } m

## Actions and diagnostics

action-fix =
    Popraw { $rule }{ $is_safe ->
        [true] {""}
       *[false] {" "}(niepewne)
    }: { $changes }
edit-delete = usuń to
edit-space = wpisz zwykłą spację
edit-add = dodaj { $text }
edit-replace = wpisz { $new } zamiast { $old }
action-fix-all =
    Popraw wszystko, co można bezpiecznie ({ $changes ->
        [one] { $changes } zmiana
        [few] { $changes } zmiany
       *[many] { $changes } zmian
    })
action-allow = Zezwól na { $rule } w tym wierszu
editor-resave = wybierz w edytorze Windows-1250 lub zwykłe UTF-8 i zapisz plik
editor-omitted = nie pokazano jeszcze { $more } z tej reguły; zobacz ustawienie `maxPerRule`
lost-letters =
    edytor odczytał ten plik jako UTF-8, którym on nie jest, więc zapis zniszczy każdą literę
    pokazaną jako �
    .help =
        otwórz go ponownie jako Windows-1250 albo, jeśli powstał w DOS-ie, w kodowaniu 852; do tego
        czasu nie proponujemy poprawek ani podpowiedzi
editor-bad-setting = mechanik: ustawienie { $key }: { $error }
editor-no-setting = nie ma takiego; { $hint }
editor-bad-value = błędna wartość ({ $cause })
cannot-write-editor = nie można pisać do edytora
