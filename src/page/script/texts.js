// The page's words in English and Polish, and its numbers.

import { all } from "page/dom.js";

/** @type {Record<string, [string, string]>} */
const TEXTS = {
  modes: ["Mode", "Tryb"],
  look: ["Look", "Oglądaj"],
  ride: ["Ride", "Jedź"],
  drive: ["Drive", "Prowadź"],
  open: ["Open", "Otwórz"],
  sound: ["Sound", "Dźwięk"],
  panel: ["Side panel", "Panel boczny"],
  help: ["Keys and help", "Klawisze i pomoc"],
  close: ["Close", "Zamknij"],
  view: ["The driver’s view", "Widok z kabiny"],
  controls: ["Controls", "Sterowanie"],
  plan: ["Plan of the route", "Plan trasy"],
  place: ["Place on the line", "Miejsce na trasie"],

  welcome: ["Drop a route here", "Upuść tutaj trasę"],
  welcomeMore: [
    "A zip, a folder or a trasa.dat. Nothing leaves your browser.",
    "Zip, folder albo trasa.dat. Nic nie opuszcza przeglądarki.",
  ],
  openRoute: ["Open a route", "Otwórz trasę"],
  chooseFile: ["Choose a file", "Wybierz plik"],
  chooseZip: ["Choose a zip", "Wybierz zip"],
  chooseFolder: ["Choose a folder", "Wybierz folder"],
  gameFiles: ["Game’s files", "Pliki gry"],
  gameFilesMore: [
    "An add-on route borrows bitmaps and sounds from the game’s own folder.",
    "Dodatkowa trasa korzysta z bitmap i dźwięków z folderu gry.",
  ],
  dropRoute: ["Open as a route", "Otwórz jako trasę"],
  dropAssets: ["Use as the game’s files", "Użyj jako plików gry"],
  assetsKept: ["Now open a route that uses these files.", "Teraz otwórz trasę, która używa tych plików."],
  broken: ["This save has records that cannot be read.", "Po tym zapisie części rekordów nie da się odczytać."],
  lastGood: ["The picture is of the last good save.", "Obraz pochodzi z ostatniego dobrego zapisu."],
  noServer: [
    "mechanik view has stopped, so saves no longer show.",
    "mechanik view nie działa, więc zmiany nie będą widoczne.",
  ],
  crashed: [
    "The page could not go on. The route may be too large for this browser.",
    "Strona nie może działać dalej. Trasa może być za duża dla tej przeglądarki.",
  ],
  tooOld: [
    "This page needs a browser from 2023 or later, with WebAssembly on.",
    "Ta strona wymaga przeglądarki z 2023 roku lub nowszej, z włączonym WebAssembly.",
  ],
  chooseInstead: ["Choose the folder with the Open button instead.", "Zamiast tego wybierz folder przyciskiem Otwórz."],
  unreadable: ["cannot read {0}", "nie można odczytać {0}"],

  lookHint: [
    "↑ ↓ or the wheel to move · ← → or drag to turn · click anything",
    "↑ ↓ lub kółko: ruch · ← → lub przeciąganie: obrót · kliknij dowolną rzecz",
  ],
  lookHintTouch: ["Drag to turn, or tap anything", "Przeciągnij, by się obrócić, lub dotknij obiektu"],
  back: ["Back", "W tył"],
  forward: ["Forward", "Naprzód"],
  rise: ["Rise", "Wyżej"],
  toCab: ["Cab", "Kabina"],
  markers: ["Markers", "Znaczniki"],
  next: ["Next", "Dalej"],
  semaphore: ["Semaphore", "Semafor"],
  station: ["Station", "Stacja"],
  finding: ["Finding", "Uwaga"],

  pause: ["Pause", "Pauza"],
  play: ["Play", "Odtwórz"],
  time: ["Time", "Czas"],
  rate: ["Playing speed", "Tempo odtwarzania"],
  runFile: ["Run file…", "Plik jazdy…"],
  takeOver: ["Take over", "Przejmij"],

  driveHint: ["Press ↑ to set off, and ↓ to slow down", "Naciśnij ↑, aby ruszyć, i ↓, aby zwolnić"],
  driveHintTouch: ["Tap Power + to set off", "Dotknij Jazda +, aby ruszyć"],
  paused: ["Paused", "Pauza"],
  power: ["Power", "Jazda"],
  brake: ["Brake", "Hamulec"],
  morePower: ["More power", "Zwiększ moc"],
  lessPower: ["Less power", "Zmniejsz moc"],
  moreBrake: ["More brake", "Hamuj mocniej"],
  lessBrake: ["Less brake", "Luzuj hamulec"],
  acknowledge: ["Acknowledge", "Czuwak"],
  space: ["Space", "Spacja"],
  horn: ["Horn", "Syrena"],
  againHere: ["Start again here", "Zacznij od nowa tutaj"],
  fromStart: ["From the start", "Od początku"],
  end: ["End the drive and save it", "Zakończ jazdę i zapisz ją"],
  saveRun: ["Save the run", "Zapisz jazdę"],
  limit: ["Speed limit", "Ograniczenie prędkości"],
  pipe: ["Pipe", "Przewód"],
  cylinder: ["Cylinder", "Cylinder"],
  vigilance: ["Vigilance device", "Czuwak aktywny"],
  lowerLimit: ["{0} in {1}", "{0} za {1}"],
  stopZone: ["stop zone", "postój"],
  atStation: ["at {0}", "stacja {0}"],
  stopAt: ["Stop here: {0}", "Zatrzymaj się tutaj: {0}"],
  inStopZone: ["in the stop zone", "w strefie postoju"],
  points: ["{0} pts", "{0} pkt"],
  result: ["{0} in {1}. Penalty points: {2}.", "{0} w czasie {1}. Punkty karne: {2}."],

  "notice.emergency": [
    "Emergency brake. When the train stands, acknowledge.",
    "Hamowanie nagłe. Po zatrzymaniu skasuj czuwak.",
  ],
  "notice.buzzer": ["Acknowledge now!", "Skasuj czuwak natychmiast!"],
  "notice.lamp": ["Acknowledge", "Skasuj czuwak"],
  "notice.noCurrent": ["No current: power off", "Jazda bezprądowa: wyłącz moc"],
  "notice.horn": ["Sound the horn", "Podaj sygnał syreną"],
  "notice.stopZone": ["Stop here", "Zatrzymaj się tutaj"],
  "notice.noAir": ["Waiting for air", "Czekaj na napełnienie przewodu"],
  "notice.waitForSignal": ["Wait for the semaphore to clear", "Czekaj na sygnał zezwalający"],
  "penalty.overspeed": ["Over the speed limit", "Przekroczenie prędkości"],
  "penalty.signal-passed": ["Passed a red semaphore", "Minięcie sygnału „Stój”"],
  "penalty.missed-horn": ["No horn", "Brak sygnału syreną"],
  "penalty.missed-stop": ["Missed the stop", "Pominięty postój"],
  "penalty.power-in-neutral": ["Power on with no current", "Moc na odcinku bezprądowym"],
  "penalty.shp-timeout": ["SHP not acknowledged", "Nieskasowane SHP"],
  "penalty.vigilance-timeout": ["Vigilance not acknowledged", "Nieskasowany czuwak"],
  "penalty.power-against-brake": ["Power on against the brake", "Jazda z zahamowanym składem"],
  "outcome.finished": ["Finished", "Trasa ukończona"],
  "outcome.signal-passed": ["Passed a red semaphore", "Minięto sygnał „Stój”"],
  "outcome.stalled": ["Ended early", "Jazda przerwana"],
  "outcome.timeout": ["Out of time", "Koniec czasu"],
  "outcome.driver-failed": ["The driver failed", "Błąd maszynisty"],

  codePage: ["Code page", "Kodowanie"],
  codePageGuessed: ["guessed: {0}", "odgadnięte: {0}"],
  codePageUnnamed: ["guess it", "odgadnij"],
  standIns: ["Stand-ins for missing bitmaps", "Zamienniki brakujących bitmap"],
  guessed: ["Guessed: {0}", "Odgadnięte: {0}"],
  "kind.track": ["track", "tor"],
  "kind.rails": ["rails", "szyny"],
  "kind.ballast": ["ballast", "podsypka"],
  "kind.grass": ["grass", "trawa"],
  "kind.field": ["field", "pole"],
  "kind.water": ["water", "woda"],
  "kind.road": ["road", "droga"],
  "kind.platform": ["platform", "peron"],
  "kind.concrete": ["concrete", "beton"],
  "kind.wire": ["wire", "przewód"],
  "kind.forest": ["forest", "las"],
  "kind.fence": ["fence", "płot"],
  "kind.gantry": ["gantry", "bramka"],
  "kind.building": ["building", "budynek"],
  "kind.boards": ["boards", "deski"],
  "kind.roof": ["roof", "dach"],
  "kind.name board": ["name board", "tablica"],
  "kind.barrier": ["barrier", "rogatka"],
  "kind.tree": ["tree", "drzewo"],
  "kind.conifer": ["conifer", "iglak"],
  "kind.bush": ["bush", "krzak"],
  "kind.mast": ["mast", "słup"],
  "kind.lamp": ["lamp", "latarnia"],
  "kind.sign": ["sign", "wskaźnik"],
  "kind.person": ["person", "osoba"],

  findings: ["Findings", "Uwagi"],
  events: ["Events", "Zdarzenia"],
  details: ["Source", "Źródło"],
  noFindings: ["No faults found.", "Nie znaleziono błędów."],
  counts: ["Errors: {0}, warnings: {1}, notes: {2}", "Błędy: {0}, ostrzeżenia: {1}, wskazówki: {2}"],
  omitted: ["Not listed: {0} more of the same rules.", "Pominięto kolejne z tych samych reguł: {0}."],
  noDetails: [
    "Click a thing in the picture, or press Enter, to see the line that draws it.",
    "Kliknij obiekt na obrazie lub naciśnij Enter, aby zobaczyć jego linię w pliku.",
  ],
  recordTitle: ["Line {0}: {1} at {2}", "Linia {0}: {1}, {2}"],

  chosen: ["Line {0}: {1}", "Linia {0}: {1}"],
  chosenTouch: ["Line {0}: {1}. Scroll down for more.", "Linia {0}: {1}. Przewiń niżej."],

  "keys.modes": ["Look, ride or drive", "Oglądaj, jedź lub prowadź"],
  "keys.move": ["Move along the line; faster with Shift", "Ruch wzdłuż trasy; z Shift szybciej"],
  "keys.turn": ["Turn the head", "Obrót głowy"],
  "keys.rise": ["Rise, sink, and go back to the cab", "Wyżej, niżej, powrót do kabiny"],
  "keys.ends": ["The start and the end", "Początek i koniec"],
  "keys.jump": [
    "Next semaphore, station or finding; with Shift the one before",
    "Następny semafor, stacja lub uwaga; z Shift poprzedni",
  ],
  "keys.pick": ["Show the source of what is ahead", "Pokaż źródło tego, co na wprost"],
  "keys.skip": ["Five seconds back or on", "Pięć sekund wstecz lub naprzód"],
  "keys.faster": [
    "Faster and slower: the controller, and past its zero the brake",
    "Szybciej i wolniej: nastawnik, a za jego zerem hamulec",
  ],
  "keys.brake": ["The brake handle alone", "Sam kran hamulca"],
  "keys.emergency": ["Emergency brake", "Hamowanie nagłe"],
  "keys.cheats": ["Stop at once, or jump to 110 km/h", "Natychmiast stań albo jedź 110 km/h"],
  about: [
    "Made with mechanik, a toolkit for routes of the 1997 train simulator.",
    "Strona z programu mechanik, zestawu narzędzi do tras symulatora z 1997 roku.",
  ],
  licences: ["Licences", "Licencje"],
};

const isPolish = navigator.languages.find((name) => /^(en|pl)\b/.test(name))?.startsWith("pl") ?? false;
const isTouch = matchMedia("(pointer: coarse)").matches;

/**
 * @param {string} key
 * @param {...(string | number)} values For {0}, {1} and so on.
 */
export function text(key, ...values) {
  const words = (isTouch && TEXTS[`${key}Touch`]) || TEXTS[key];
  return words?.[Number(isPolish)].replace(/\{(\d)\}/g, (_, index) => String(values[index])) ?? key;
}

export function translatePage() {
  document.documentElement.lang = isPolish ? "pl" : "en";
  for (const element of all("[data-text]")) element.textContent = text(element.dataset.text ?? "");
  for (const element of all("[data-label]")) {
    element.setAttribute("aria-label", text(element.dataset.label ?? ""));
    if (element.matches("button, select, b")) element.title = text(element.dataset.label ?? "");
  }
}

/**
 * @param {number} value
 * @param {number} decimals
 */
export function decimal(value, decimals) {
  return value.toFixed(decimals).replace(".", isPolish ? "," : ".");
}

/** @param {number} metres */
export function km(metres) {
  return `${decimal(metres / 1000, 3)} km`;
}

/** @param {number} metres */
export function distance(metres) {
  return metres < 999.5 ? `${metres.toFixed(0)} m` : `${decimal(metres / 1000, 1)} km`;
}

/** @param {number} seconds */
export function clock(seconds) {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}
