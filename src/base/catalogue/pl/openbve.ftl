## Eksport do OpenBVE

openbve-description =
    { $names } ({ $length_km } km, { $train }). Przekonwertowano z trasy do Mechanika.
openbve-station = Stacja { $number }
openbve-start = Początek
openbve-end = Koniec
openbve-power = Nastawnik
openbve-brake = Hamulec
lost-path =
    tor jazdy przeskakuje lub załamuje się na { $at }, a tor w OpenBVE odbiega tam o { $off_m } m
lost-semicolon =
    OpenBVE nie dopuszcza średnika w nazwie, więc zastąpiono go znakiem o takim samym wyglądzie
lost-times =
    rozkład jazdy kończy się przed stacją { $name }, bo wbudowany maszynista tam nie dojeżdża
lost-stations =
    nie przeniesiono obszarów zatrzymania za sygnałem „Stój” lub zbyt blisko innych: { $count }
lost-holds =
    nie przeniesiono postoju przed semaforami ({ $count }, od { $at }); OpenBVE wstrzymuje tylko
    pierwszy za miejscem zatrzymania
lost-magnets =
    nie przeniesiono elektromagnesów SHP ({ $count }), bo pociąg nie ma urządzeń czujności
lost-horns = na odcinkach syreny trąbi maszynista OpenBVE, ale gracz nie musi
lost-current =
    odcinki bezprądowe są oznaczone, ale uwzględnia je tylko pociąg z pantografem, a ten go nie ma
lost-loops = zapętlone dźwięki ({ $count }) grają ze stałych miejsc przy linii, a nie w kabinie
