## Edycja na stronie

edit-outdated = tego nie ma już w trasie
edit-steering = obrotu ani korekty nie można przesunąć osobno, bo przesunęłoby się wszystko za nimi
edit-too-far = obiekt można przesunąć najwyżej o { $most_m } m
edit-before-start = to byłoby przed początkiem trasy
edit-plain = zawsze pokazuje ten sygnał
edit-held = czerwony, dopóki pociąg się nie zatrzyma
edit-signal = { $noun } { $name }
not-in-code-page = plik ma stronę kodową { $encoding }, w której brakuje jednej z tych liter
cannot-pack = nie można spakować trasy
