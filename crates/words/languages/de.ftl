### German, model-translated from en.ftl, whose comments explain the phrases.

## The language

language-tag = de
language-name = Deutsch
sign-times = ·
sign-divide = :
date = { $day }.{ $month }.{ $year }

## Games, grades and rule sets

hip-name = Hip-Solitär
mathrix-name = Mathrix
hip-credit = { hip-name } stammt von Mark Thompson.
mathrix-credit = { mathrix-name } stammt von Clark D. Rodeffer.
grade-easy = leicht
grade-medium = mittel
grade-hard = schwer
grade-expert = extrem
grade-other = andere
operations-sums = nur + und −
operations-arithmetic = die vier Grundrechenarten und Klammern
operations-powers = die vier Grundrechenarten, Potenzen, √ und !
operations-classic = die vier Grundrechenarten, Potenzen, √, ! und Funktionen
operations-open = jede Funktion von jeder Zahl

## Every page

nav = Navigation
today = Heute
practice = Üben
calendar = Kalender
make = Drucken
more = Mehr
language = Sprache
feed = Feed
privacy = Kein Konto, kein Tracking: Dein Spielstand bleibt in diesem Browser.
play-on-site = Auf { $site } spielen
close = Schließen
cancel = Abbrechen
copied = Kopiert.
selected = Zum Kopieren markiert.

## When a page cannot be shown

failure = Nichts anzuzeigen
try-again = Noch einmal
no-page = Unter dieser Adresse gibt es keine Seite.
not-released = Für diesen Tag ist kein Rätsel erschienen.
bad-month = Schreibe den Monat als JJJJ-MM.
unreachable = Die Website ist nicht erreichbar. Prüfe deine Verbindung.
error-status = Die Website hat mit Fehler { $status } geantwortet.
intercepted = Angekommen ist nicht das, was die Website gesendet hat. Vielleicht verlangt das Netz eine Anmeldung.
rules-not-loaded = Die Regeln ließen sich nicht laden. Lade die Seite neu.
rules-failed = Dieser Browser konnte das nicht berechnen.

## Today

todays-puzzles = Die Rätsel von heute
latest-puzzles = Die neuesten Rätsel
puzzles = Rätsel
for-newcomers = Für Neulinge
new-here = Neu hier?
warm-up = Fang mit einem leichten an.
hip-easy = { hip-name }, leicht
mathrix-easy = { mathrix-name }, leicht
countdown = Neue Rätsel in { $time } (Mitternacht, { $zone })
want-another = Noch eins? Übe in jeder Stufe.
board-of = Das Brett für { $game }
solved-in = Gelöst in { $time }
streak-of =
    { $count ->
        [one] { $count } Tag in Folge
       *[other] { $count } Tage in Folge
    }
invite-new = { $game } spielen
invite-started = { $game } fortsetzen
invite-solved = { $game } ansehen
finish-yesterday = Das Spiel von gestern zu Ende spielen
go-to-today = Zum heutigen Rätsel

## Practice and the calendar

practice-about = Jedes Mal ein neues Rätsel, auf deinem Gerät erzeugt.
making = Dein Rätsel entsteht …
none-found = Es wurde kein solches Rätsel gefunden. Versuche es noch einmal.
previous-month = Voriger Monat
next-month = Nächster Monat
standing-new = Neu
standing-started = Begonnen
standing-solved = Gelöst

## A puzzle's page

free-play = Freies Spiel
left = Übrig
moves = Züge
time = Zeit
par = Par
par-of = Par { $count }
game = Spiel
this-puzzle = Dieses Rätsel
undo = Zurück
redo = Vor
restart = Neustart
hint-winnable = Tipp
hint-where = Wo?
hint-move = Zug?
give-up = Aufgeben
solution = Lösung
from-end = Vom Ziel
forward = Vorwärts
go-back = Zurückgehen
go-back-about = Zur letzten Stellung, die sich gewinnen lässt
share = Teilen
another = Noch eins
permanent-link = Dauerhafter Link
board-keys = Pfeiltasten bewegen, Eingabe wählt, Esc bricht ab. U geht zurück, R vor, H gibt einen Tipp.
best-time = Bestzeit: { $time }.
fewest-left = Kleinster Rest: { $count }.
undid = { $move } zurückgenommen.
restarted = Wieder am Anfang.
now-backward = Du planst vom Ziel her.
now-forward = Du spielst vorwärts.
solved-with = Gelöst: { $left }.
solution-with = Das ist die Lösung: { $left }.
stuck-with = Kein Zug mehr möglich: { $left }.
going-on-with = { $left }.
undo-or-restart = Geh zurück oder starte neu.
try-another-last = Versuche eine andere letzte Münze.
many-stranded =
    { $count ->
        [one] { $count } Münze ist gestrandet: Keine Gleichung kann sie nehmen.
       *[other] { $count } Münzen sind gestrandet: Keine Gleichung kann sie nehmen.
    }
stranded = Keine Gleichung kann jetzt noch { $cells } nehmen.
press-redo = Drücke „{ redo }“ für den nächsten Zug.

## What a screen reader says of a cell

board = Brett
cell-empty = leer
cell-piece = Stein
cell-coin = Münze { $value }
cell-missing = fehlende Münze { $value }
mark-chosen = gewählt
mark-target = neben dem gewählten Stein
mark-doomed = würde geschlagen
mark-removable = kann entfernt werden
mark-removed = gerade entfernt
mark-moved = gerade gespielt
mark-stranded = gestrandet
mark-hinted = Tipp

## Hints

thinking = Ich rechne …
undecided = Diese Stellung ließ sich nicht rechtzeitig klären. Versuche es mit weniger Steinen auf dem Brett.
impossible = Dieses Rätsel ist nicht lösbar. Schau, wie weit du kommst.
cannot-win = Von hier aus kannst du nicht mehr gewinnen.
can-win = Du kannst noch gewinnen. Frag noch einmal, um zu sehen, wo.
look-at = Schau auf { $cells }. Frag noch einmal, um den Zug zu sehen.
went-back =
    { $count ->
        [one] { $count } Zug zurück. Von hier aus kannst du gewinnen.
       *[other] { $count } Züge zurück. Von hier aus kannst du gewinnen.
    }
give-up-question = Aufgeben?
give-up-consequence = Dieses Rätsel zählt dann nicht mehr für deine Serie oder deine Rekorde.
show-solution = Lösung zeigen
solution-from-start = Hier ist eine Lösung von Anfang an.
solution-keeping =
    { $count ->
        [one] Hier ist eine Lösung, die deinen ersten Zug behält.
       *[other] Hier ist eine Lösung, die deine ersten { $count } Züge behält.
    }

## Lessons

how-to-play = Spielregeln
step-of = Schritt { $number } von { $count }
example = Ein Beispiel auf einem kleinen Brett
skip = Auslassen
back = Zurück
next = Weiter
play = Los
hip-lesson-step = Ziehe einen Stein einen Schritt weit, gerade oder schräg, auf ein leeres Feld. Er muss auf der vierten Ecke eines Quadrats landen: Hier geht das nur nach links.
hip-lesson-capture = Der Stein in der gegenüberliegenden Ecke wird geschlagen. Vollendest du mehrere Quadrate zugleich, schlägt jedes einen.
hip-lesson-win = Quadrate dürfen beliebig groß und gekippt sein. Jeder Zug muss schlagen. Bleiben drei Steine übrig, hast du gewonnen.
mathrix-lesson-string = Wähle eine Kette: zwei oder mehr benachbarte Münzen in einer Zeile oder Spalte. Tippe auf ihre Enden oder streiche darüber.
mathrix-lesson-equation = Bilde aus ihren Münzen der Reihe nach eine wahre Gleichung. Tippe nur die Zeichen: − und = ergeben 5 − 4 = 1. Gleiche Münzen wie 3 = 3 brauchen keine.
mathrix-lesson-pairs = Auch Paare wie 0! = 1 und √4 = 2 gehen.
mathrix-lesson-remove = Entferne dann eine Münze der Kette. Ketten überspringen keine Lücke, also halte die Münzen zusammen. Bleibt eine übrig, hast du gewonnen.
mathrix-lesson-last = Wer gut spielt, plant rückwärts, und mit „{ from-end }“ geht das. Das Brett ist anfangs leer, und du wählst die Münze, die zuletzt übrig bleibt.
mathrix-lesson-return = Wähle dann eine Kette, in der genau eine Münze fehlt. Ihre Gleichung legt sie zurück: hier 3 = 3. Kein solcher Zug kann schaden. Ist das Brett voll, hast du gewonnen.

## Playing Hip Solitaire

hip-goal = Vollende ein Quadrat und schlage seine Gegenecke. Lass drei Steine übrig.
hip-prompt = Wähle einen Stein, dann sein Zielfeld.
hip-left =
    { $count ->
        [one] { $count } Stein übrig
       *[other] { $count } Steine übrig
    }
hip-played = { $move } schlägt { $cells }.
hip-advice = Spiele { $move }.
hip-chosen = { $cell } gewählt. Ziehe auf ein leeres Nachbarfeld.
piece-first = Wähle zuerst einen Stein.
is-empty = { $cell } ist leer.
is-occupied = { $cell } ist besetzt.
not-neighbours = { $to } liegt nicht neben { $from }: Ein Stein zieht ein Feld weit, gerade oder schräg.
needs-cell-left = Das schlägt nichts: Das Quadrat { $corners } braucht { $cell }, das der Stein gerade verlässt.
only-a-rectangle = Das schlägt nichts: { $corners } ist kein Quadrat, sondern ein Rechteck.
only-a-rhombus = Das schlägt nichts: { $corners } ist kein Quadrat, sondern eine Raute.
missing-corner = Das schlägt nichts: Dem Quadrat { $corners } fehlt ein Stein auf { $cell }.
no-square = Das schlägt nichts: { $cell } bildet mit drei anderen Steinen kein Quadrat.
illegal-move = Dieser Zug geht hier nicht.

## Playing The Mathrix

mathrix-goal = Mach aus einer Münzkette eine Gleichung und entferne eine Münze. Lass eine übrig.
mathrix-prompt = Wähle die erste und die letzte Münze einer Kette.
mathrix-left =
    { $count ->
        [one] { $count } Münze übrig
       *[other] { $count } Münzen übrig
    }
mathrix-played = { $equation } entfernt { $cell }.
mathrix-advice = Spiele { $equation } und entferne { $cell }.
you-may-use = Erlaubt: { $operations }.
plan-goal = Setze die letzte Münze und lege dann jede andere mit einer Gleichung zurück. Fülle das Brett.
plan-prompt = Wähle die Münze, die am Ende übrig bleibt.
plan-left =
    { $count ->
        [0] das Brett ist voll
        [one] { $count } Münze fehlt noch
       *[other] { $count } Münzen fehlen noch
    }
plan-began = { $cell } ist die letzte Münze. Wähle eine Kette, in der eine fehlt.
plan-played = { $equation } legt { $cell } zurück.
plan-first-advice = Wähle { $cell } als letzte Münze.
plan-advice = Spiele { $equation }, um { $cell } zurückzulegen.
one-must-be-missing = Wähle eine Kette, in der genau eine Münze fehlt: Sie kommt zurück.
choose-other-end = { $cell } gewählt. Wähle jetzt das andere Ende der Kette.
not-a-string = Eine Kette liegt ohne Lücke in einer Zeile oder Spalte. Neuer Anfang bei { $cell }.
make-equation = Bilde eine Gleichung aus { $coins }. Tippe die Zeichen, die Münzen folgen von selbst.
equation-kept = Deine Gleichung bleibt erhalten.
again-to-leave = Wiederhole das oder drücke ✕, um eine andere Kette zu wählen.
is-true = Stimmt.
now-remove = Wähle jetzt die Münze, die wegkommt.
now-put-back = Drücke „{ check }“ oder Eingabe, um { $cell } zurückzulegen.

## The keypad

equation = Gleichung
check = Prüfen
choose-string = Wähle eine Kette
choose-another-string = Eine andere Kette wählen
keypad = Tastenfeld
coins-appear-here = Hier erscheinen deine Münzen
functions = Funktionen
functions-about = Winkel sind im Bogenmaß. Mit zwei Münzen: C(5,2), P(5,2), root(2,4), log_2(4).
key-functions = sin und andere Funktionen
key-delete = löschen
key-plus = plus
key-minus = minus
key-times = mal
key-divide = geteilt durch
key-open = Klammer auf
key-close = Klammer zu
key-equals = gleich
key-negative = Vorzeichen
key-bar = Betragsstrich
key-power = hoch
key-root = Wurzel
key-factorial = Fakultät
key-comma = Komma

## Why an equation is refused

write-first = Schreibe zuerst eine Gleichung, indem du ihre Zeichen tippst.
too-long = Diese Gleichung ist zu lang.
other-coins = Sie benutzt { $used }, muss aber { $wanted } benutzen: jede Münze einmal, der Reihe nach von einem Ende aus.
is-false = Die linke Seite ist { $left }, die rechte ist { $right }.
is-barely-false = Beide Seiten sind { $left }, unterscheiden sich aber in späteren Stellen.
amount-about = etwa { $number }
amount-huge = größer als 10^300
amount-hugely-negative = kleiner als −10^300
amount-tiny = näher als 10^−300 an null
amount-unknown = schwer zu schätzen
cannot-decide = Das lässt sich nicht exakt prüfen. Versuche eine einfachere Gleichung.
true-but-irrational = Sie stimmt, aber hier muss jeder Schritt einen Bruch oder dessen Wurzel ergeben, und { $coins } hat keine solche Gleichung.
forbidden-brackets = Klammern und Vorzeichen sind in diesem Rätsel nicht erlaubt.
forbidden-operation = Die Rechenart in { $part } ist in diesem Rätsel nicht erlaubt.
forbidden-nesting = Eine Funktion direkt von einer anderen, wie in { $part }, ist in diesem Rätsel nicht erlaubt.
forbidden-irrational = { $part } hat ein irrationales Argument oder Ergebnis und ist in diesem Rätsel nicht erlaubt.
undefined = { $part } ist nicht definiert: { $why }.
undefined-division-by-zero = Es wird durch null geteilt
undefined-power-of-zero = 0 hat nur Potenzen mit positivem Exponenten
undefined-even-root = Es ist eine gerade Wurzel aus einer negativen Zahl
undefined-irrational-power = Eine negative Zahl hat keine irrationalen Potenzen
undefined-logarithm = Nur positive Zahlen haben Logarithmen
undefined-base-one = Ein Logarithmus kann nicht die Basis 1 haben
undefined-degree-zero = Es gibt keine nullte Wurzel
undefined-outside-domain = Das Argument liegt außerhalb des Definitionsbereichs
undefined-picks-too-many = Es werden mehr Dinge gewählt, als es gibt
undefined-not-whole = Das geht nur mit ganzen Zahlen ab 0
at-the-start = Am Anfang: { $slip }.
after = Nach „{ $before }“: { $slip }.
slip-no-equals = Eine Gleichung braucht ein =
slip-second-equals = Eine Gleichung hat nur ein =
slip-goes-on = Die Gleichung sollte hier enden
slip-no-coin = Es fehlt eine Münze
slip-no-operation = Zwischen zwei Münzen gehört ein Rechenzeichen
slip-mixed-number = Schreibe + oder { sign-times } zwischen eine Münze und einen Bruch
slip-small-digits = Kleine Ziffern gehören nicht hierher
slip-power-of-function = Schreibe den Exponenten einer Funktion hinter ihr Argument, wie in cos(0)^2
slip-unclosed = Eine Klammer oder ein Betragsstrich ist noch offen
slip-closes-nothing = Eine Klammer schließt nichts
slip-two-arguments = Diese Funktion braucht zwei Argumente in Klammern, mit einem Komma dazwischen
slip-stray-comma = Ein Komma trennt nur zwei Argumente, wie in C(5,2)
slip-comparison = Nur = kann die beiden Seiten verbinden
slip-decimal-point = Dezimalzahlen sind nicht erlaubt; das Malzeichen ist { sign-times }
slip-joined = Münzen lassen sich nicht zu einer Zahl wie { $text } verbinden
slip-not-a-coin = { $text } ist keine Münze, denn sie gehen von 0 bis 5
slip-unknown-word = { $text } ist keine Funktion, und Variablen und Konstanten sind nicht erlaubt
slip-unknown-sign = { $text } ist kein Rechenzeichen

## The result, and the text to share

solved = Gelöst!
not-solved = Diesmal nicht
best = Bestzeit
hints = Tipps
streak = Serie
moves-made =
    { $count ->
        [one] { $count } Zug
       *[other] { $count } Züge
    }
hints-taken =
    { $count ->
        [0] ohne Tipp
        [one] { $count } Tipp
       *[other] { $count } Tipps
    }
later-win = Diesmal: { $figures }. Unten steht dein erster Sieg.
legend = { $first } erste Wahl · { $second } umentschieden · { $hinted } Tipp
solved-at-best = Gelöst, mit der Bestzeit { $time }
solved-after-solution = Gelöst nach einem Blick auf die Lösung
beaten = Das war mir zu schwer
copy-result = Ergebnis kopieren
may-forget = Dieser Browser könnte deine Serie vergessen.
keep-copy = Kopie sichern

## More to play

more-to-play = Mehr zum Spielen
originals = Die Originale
originals-about = Mark Thompsons Startstellung für { hip-name } mit 18 Steinen und Clark D. Rodeffers Beispiel für { mathrix-name }. Beide sind nach ihren Beschreibungen rekonstruiert.
hip-original = Thompsons Start
mathrix-original = Rodeffers Beispiel
fresh-deal = Frisch gemischt
fresh-deal-about = Mische die 24 Münzen von { mathrix-name } und spiele gegen die Uhr. Jede Auslage ist lösbar.
shuffle = Mischen und spielen
setting-up = Wird aufgebaut …
own-position = Eigene Stellung
equations-may-use = In Gleichungen erlaubt
position-or-link = Stellung, Rätselkennung oder Link
play-position = Diese Stellung spielen
hip-format = Eine Reihe pro Zeile: x für einen Stein, ein Punkt für ein leeres Feld. Bis zu 8 mal 8.
mathrix-format = Eine Reihe pro Zeile: Münzen von 0 bis 5, ein Punkt für eine Lücke. Bis zu 6 mal 6.
in-row = Reihe { $number } ({ $text }): { $flaw }
in-line = Zeile { $number } ({ $text }): { $flaw }
flaw-empty = Die Stellung ist leer.
flaw-too-large = Das Brett ist zu groß.
flaw-stray-mark = Ein Zeichen darin steht für kein Feld.
flaw-ragged = Sie passt nicht zu den anderen Reihen.
flaw-unclear = Es ist unklar, welches Brett gemeint ist. Gib nur seine Reihen an, wie oben beschrieben.
already-won = Diese Stellung ist schon gewonnen.
no-move = In dieser Stellung gibt es keinen Zug.
not-an-id = Das ist keine Rätselkennung.
mistyped-id = Diese Rätselkennung ist vertippt oder unvollständig.
newer-id = Diese Rätselkennung stammt aus einer neueren Version von Hiptrix.
foreign-link = Zu diesem Link gibt es hier kein Rätsel. Öffne ihn und füge seinen dauerhaften Link ein.

## Statistics and settings

statistics = Statistik
grade = Stufe
won = Siege
longest = Längste
median = Median
first-wins = Erste Siege
wins-by-minutes = Siege nach Minuten
no-times-yet = Hier erscheinen deine Zeiten, nach Stufen.
in-this-browser = In diesem Browser
settings = Einstellungen
theme = Darstellung
theme-system = Wie das System
theme-light = Hell
theme-dark = Dunkel
colours = Farben
colours-usual = Üblich
colours-distinct = Kein Rot gegen Grün
clock = Uhr beim Spielen
clock-shown = Sichtbar
clock-hidden = Verborgen

## Keeping progress

your-progress = Dein Spielstand
may-delete = Dieser Browser kann deinen Spielstand löschen. Safari tut das nach sieben Tagen ohne Besuch. Sichere eine Kopie.
carry = Per Link oder QR-Code mitnehmen
pasted-link = Link aus einem anderen Browser
add = Laden
file-about = Eine Datei enthält auch deine offenen Spiele. Link und Datei ergänzen, was schon da ist.
export = Exportieren
import = Importieren
erase = Löschen
erase-question = Spielstand löschen?
erase-consequence = Deine Serien, Zeiten und Spiele auf dieser Website sind dann weg, wenn du sie nicht exportiert hast.
erase-everything = Alles löschen
erased = Dein Spielstand ist gelöscht.
take-records = Ergebnisse mitnehmen
take-records-about = Scanne den Code mit deinem anderen Gerät oder kopiere den Link. In der installierten App fügst du ihn unter „{ more }“ ein. Er dient auch als Sicherung.
qr-code = QR-Code
scan-all = Scanne alle { $count }. Dies ist Nr. { $number }.
previous-code = Voriger Code
next-code = Nächster Code
copy-link = Link kopieren
add-to-site = Zur Website mitnehmen
add-question = Ergebnisse übernehmen?
add-consequence = Dieser Link enthält Siege und Serien aus einem anderen Browser. Sie kommen zu deinen hinzu.
add-them = Übernehmen
checking = Wird geprüft …
imported = { $count } Rätsel importiert.
nothing-changed = Nichts wurde geändert.
erase-first = Was dieser Browser gespeichert hat, ist unlesbar und lässt sich nicht ergänzen. Drücke „{ erase }“ und importiere dann erneut.
storage-full = Der Speicher dieses Browsers ist voll oder abgeschaltet.
not-saving = Du kannst spielen, aber Neues wird nicht gespeichert.
file-refused = Die Datei { $problem }.
link-refused = Der Link { $problem }.
stored-refused = Dein Spielstand { $problem } und bleibt unverändert. Unter „{ more }“ kannst du ihn exportieren oder löschen.
problem-empty = ist leer
problem-too-large = ist zu groß für einen Spielstand von Hiptrix
problem-unreadable = ließ sich nicht lesen
problem-unchecked = ließ sich nicht prüfen
problem-unsaved = ließ sich in diesem Browser nicht speichern
problem-newer = stammt aus einer neueren Version von Hiptrix
problem-not-json = ist beschädigt (kein gültiges JSON)
problem-not-progress = ist beschädigt oder kein Spielstand von Hiptrix
problem-no-progress = enthält keinen Spielstand
problem-cut-short = ist beschädigt oder abgeschnitten
problem-unlisted = enthält ein Rätsel vom { $date }, das diese Website nicht führt. Prüfe deine Verbindung, und ob das die richtige Website ist
problem-field = ist beschädigt (Rätsel { $id } hat kein gültiges „{ $field }“)
problem-id = ist beschädigt (Rätsel { $id } hat keine gültige Kennung)
problem-no-such-date = ist beschädigt (Rätsel { $id } hat ein Datum, das es nicht gibt)
problem-wrong-date = ist beschädigt (Rätsel { $id } gehört hier zum { $listed } und nicht zum { $date })
problem-illegal-move = ist beschädigt (Rätsel { $id } hat einen unerlaubten Zug)
problem-no-win = ist beschädigt (Rätsel { $id } gilt als gewonnen, aber seine Züge gewinnen nicht)
problem-position = ist beschädigt (Rätsel { $id } hat eine Stellung, die seine Züge nicht ergeben)

## What is read with no script: the previews of links, the feed, and pages that do not load

static-description = Jeden Tag zwei Rätsel: { hip-name }, ein Spiel mit Quadraten, und { mathrix-name }, ein Spiel mit Gleichungen.
static-hip-task = Vollende Quadrate und schlage Steine, bis drei übrig sind.
static-mathrix-task = Bilde Gleichungen und entferne Münzen, bis eine übrig ist.
static-feed-title = { $site }: tägliche Rätsel
static-board = Das Brett, in Reihen von oben: { $rows }
static-loading = Die Rätsel werden geladen. Falls nichts erscheint, prüfe deine Verbindung und lade die Seite neu.
static-outdated = Dieser Browser ist zu alt für die Rätsel, oder WebAssembly ist abgeschaltet. Sie brauchen mindestens einen von diesen:
static-no-script = Die Rätsel brauchen JavaScript, der Feed nicht.
static-missing = Seite nicht gefunden
static-maybe-later = Gehört sie zu einem Tagesrätsel, ist sein Tag vielleicht noch nicht gekommen.

## Printed pages

print-both-games = { hip-name } und { mathrix-name }
print-name = Name
print-page = Seite { $number }
print-page-of = Seite { $number } von { $count }
print-count = { $count } Rätsel
print-days = { $first } bis { $last }
print-scan = Scanne den Code eines Rätsels, um es online zu spielen.
print-rules-on-page = Die Regeln stehen auf Seite { $number }.
print-answers = Lösungen
print-key-title = { $title }: Lösungen
print-many-answers = Ein Rätsel kann viele Lösungen haben. Jede, die die Regeln einhält, ist richtig.
print-takes = schlägt { $cells }
print-hip-legend = { hip-name }: Der Pfeil ist der Zug, und jedes Quadrat schlägt den durchgestrichenen Stein. Graue Steine sind nicht beteiligt.
print-mathrix-legend = { mathrix-name }: Die Münzen gehen in der Reihenfolge ihrer kleinen Zahlen, die eingekreiste bleibt. Hinter jeder Gleichung stehen die entfernte Münze (in eckigen Klammern) und dann die Felder aller ihrer Münzen.
print-sheet = Blatt { $number }
print-discovery-legend = ★ zeigt eine Entdeckung: eine Gleichung, die man erst finden muss und auf die es im Rätsel ankommt.

## The rules on paper. Up to the rule set “sums”, they are meant for a reader of ten.

print-hip-goal = { hip-name }: Lass nur drei Steine übrig
print-hip-brief = { hip-name }: Ziehe einen Stein einen Schritt, sodass ein Quadrat entsteht, und nimm den Stein in der Gegenecke weg. Lass nur drei übrig.
print-hip-rule-1 = Ziehe einen Stein einen Schritt auf ein leeres Feld: nach oben, unten, zur Seite oder schräg.
print-hip-rule-2 = Er muss mit drei anderen Steinen ein Quadrat bilden. Es darf beliebig groß und auch gekippt sein.
print-hip-rule-3 = Nimm den Stein in der Gegenecke weg. Sind es mehrere Quadrate, nimm aus jedem einen.
print-hip-rule-4 = Schreibe auf, von wo nach wo du gezogen hast. Dann ziehe wieder.
print-hip-method = Ein Stift kann keinen Stein ziehen. Zeichne darum nach jedem Zug die Steine in ein leeres Gitter oder auf Karopapier.
print-hip-example-1 = Hier sind vier Steine.
print-hip-example-2 = Einer zieht von d4 nach c4.
print-hip-example-3 = Das gekippte Quadrat schlägt b1.
print-hip-example-4 = Drei sind übrig: gewonnen!
print-mathrix-goal = { mathrix-name }: Lass nur eine Münze übrig
print-mathrix-brief = { mathrix-name }: Setze Zeichen zwischen benachbarte Münzen einer Linie, sodass die Rechnung stimmt. Streiche dann eine davon. Lass nur eine übrig.
print-mathrix-rule-1 = Wähle zwei oder mehr benachbarte Münzen, waagerecht oder senkrecht. Überspringe keine Lücke.
print-mathrix-rule-2 = Lies sie von einem Ende aus und bilde eine wahre Gleichung mit einem Gleichheitszeichen.
print-mathrix-rule-2-sums = Lies sie von einem Ende aus. Setze +, − und ein = dazwischen, sodass die Rechnung stimmt.
print-mathrix-rule-3 = Nimm jede Münze einmal, der Reihe nach, und keine anderen Zahlen. Aus 1 und 2 wird nicht 12.
print-mathrix-rule-4 = Schreibe es auf und streiche eine dieser Münzen. So entsteht eine Lücke. Dann wähle neu.
print-mathrix-method = Plane vom Ende her, bevor du etwas streichst
print-mathrix-plan-1 = Die meisten ersten Züge verlieren. Hake darum zuerst die Münze ab, die bleiben soll.
print-mathrix-plan-2 = Suche eine stimmende Rechnung, in der nur eine Münze noch keinen Haken hat. Hake diese ab.
print-mathrix-plan-3 = Schreibe sie in die unterste freie Zeile, und so weiter nach oben. Am Ende gewinnt deine Liste ab Zeile 1.
print-mathrix-plan-example-1 = Hake die Münze ab, die bleibt.
print-mathrix-plan-example-2 = 2 = 2 kommt in Zeile 3.
print-mathrix-plan-example-3 = 2 + 2 = 4 kommt in Zeile 2.
print-mathrix-plan-example-4 = 4 = 4 kommt in Zeile 1.
print-mathrix-ring = Eine Münze mit doppeltem Ring kann die letzte sein.
print-mathrix-example-1 = 4 = 4, also streiche eine 4.
print-mathrix-example-2 = 2 + 2 = 4, also streiche die andere 4.
print-mathrix-example-3 = 2 = 2, also streiche eine 2.
print-mathrix-example-4 = Eine ist übrig: gewonnen!
print-rules-sums = Regeln „Summen“
print-rules-arithmetic = Regeln „Grundrechenarten“
print-rules-powers = Regeln „Potenzen“
print-rules-classic = Regeln „Klassisch“
print-rules-open = Regeln „Offen“
print-allow = Die { $rules } erlauben { $operations }.
print-allow-more = Die { $rules } erlauben all das und außerdem { $operations }.
print-adds-sums = Plus (+) und Minus (−)
print-adds-arithmetic = Mal ({ sign-times }) und Geteilt ({ sign-divide }), Klammern, ein Minus als Vorzeichen, den Betrag
print-adds-powers = Potenzen (aber nicht 0^0), √, die Fakultät (!)
print-adds-classic = log und alog (Basis 10), C(n,k), P(n,k), Logarithmen und Wurzeln, deren Basis oder Grad aus Münzen besteht und zuerst kommt; ln, exp, Winkel- und Hyperbelfunktionen samt Umkehrungen (im Bogenmaß), wenn Argument und Wert rational sind, wie bei cos(0)
print-adds-open = floor, ceil, sgn, jede Funktion von jedem Wert und Funktionen von Funktionen
print-limits = Bleibe immer bei ganzen Zahlen, Brüchen und deren Quadratwurzeln, und staple keine Funktionen mit einem Argument: (3!)! und √√4 sind nicht erlaubt.
print-limits-not-open = Für die { print-rules-open } gilt das nicht.
print-signs-powers = 2^3 heißt 2{ sign-times }2{ sign-times }2, und 4! heißt 1{ sign-times }2{ sign-times }3{ sign-times }4.
print-signs-classic = C(5,2)=10 zählt, wie man 2 von 5 Dingen wählen kann, und P(5,2)=20 beachtet dabei die Reihenfolge. log_2(4)=2, denn 2^2=4, und alog(2)=10^2.

## A book

print-copyright = Copyright © { $year } { $owner }
print-made-with = Die Rätsel wurden mit Hiptrix erzeugt, eingestuft und geprüft.
print-contents = Inhalt
print-advice = Tipps zum Lösen
print-notes = Notizen
print-chapter = Kapitel { $number }
print-numbers = Rätsel { $first } bis { $last }
print-chapter-easy = Fang hier an. Was dir zuerst auffällt, ist oft richtig.
print-chapter-medium = In jedem steckt eine Idee oder eine Falle.
print-chapter-hard = Was am besten aussieht, führt oft nicht weiter. Plane, bevor du schreibst.
print-chapter-expert = Nur wenige Wege gewinnen, und keiner liegt auf der Hand. Lass dir Zeit.
print-hip-advice-1 = Suche drei Steine, denen nur die vierte Ecke fehlt. Sieh dann nach, ob ein anderer Stein einen Schritt von diesem leeren Feld entfernt ist.
print-hip-advice-2 = Ein schräges Quadrat findest du, indem du den Weg von einer Ecke zur nächsten abzählst, etwa zwei nach rechts und eins nach oben. Drehe ihn für die nächste Seite: eins nach rechts und zwei nach unten.
print-hip-advice-3 = Bevor du einen Stein schlägst, überlege, ob ein späteres Quadrat ihn braucht. Ein abgelegener Stein gehört zu wenigen Quadraten, also plane zuerst für ihn.
print-mathrix-advice-1 = Der letzte Zug ist eine Gleichung aus nur zwei Münzen, also suche zuerst ein solches Paar. Eine Münze in der Ecke liegt in wenigen Reihen: Finde ihre Gleichung früh.
print-mathrix-advice-2 = Wenn du vom Ende her planst, verdirbt ein Haken nie eine andere Gleichung. Steckst du fest, ist entweder noch eine Gleichung verborgen, oder eine andere Münze muss bleiben.
print-mathrix-advice-3 = Ein paar Kniffe helfen weit: 0{ sign-times }5=0, 5^0=1, 1^5=1, 0!=1, 3!=6 und √4=2.
print-hip-list-legend = { hip-name }: Hinter jedem Zug stehen in eckigen Klammern die Steine, die er schlägt.
print-mathrix-list-legend = { mathrix-name }: Hinter jeder Gleichung steht in eckigen Klammern die entfernte Münze.
print-blurb = { print-count }, vom leichtesten bis zum schwersten, mit Regeln, Tipps und allen Lösungen.

## The Make page

maker-about = Drucke für jedes Kind ein eigenes Blatt, dazu die Lösungen. Alles entsteht auf diesem Gerät.
maker-both = Beide
maker-grades = Stufen
maker-board = Brett
maker-deal-board = Brett für { mathrix-name }
maker-sheets = Blätter, bis zu { $most }
maker-per-sheet = Rätsel pro Blatt
maker-automatic = Automatisch
maker-paper = Papier
maker-letter = Letter
maker-title = Titel
maker-start = PDFs erstellen
maker-others = Andere Rätsel
maker-stop = Anhalten
maker-stopped = Angehalten.
maker-progress = { $found } von { $count } Rätseln erstellt
maker-ready = Die Blätter und ihre Lösungen sind fertig.
maker-get-sheets = Blätter herunterladen
maker-get-key = Lösungen herunterladen
maker-link = Link zu diesem Satz kopieren
maker-sheets-file = Blätter
maker-key-file = Lösungen
maker-preview = Das erste Blatt
maker-bad-number = Gib eine Zahl von Blättern zwischen 1 und { $most } an.
maker-no-grade = Wähle mindestens eine Stufe.
maker-too-few = Von einer Art wurden zu wenige verschiedene Rätsel gefunden: { $found } von { $count }. Wähle weniger, eine andere Stufe oder ein größeres Brett.
maker-unequal = Ein Blatt braucht mindestens { $count } Rätsel, damit jedes Kind jede Stufe und jedes Spiel bekommt.
maker-too-full = Sie passen nicht mit ihren Regeln auf ein Blatt. Wähle weniger pro Blatt, ein kleineres Brett oder größeres Papier.
maker-unprintable = Der Titel lässt sich nicht drucken, denn der Schrift fehlt „{ $character }“.
