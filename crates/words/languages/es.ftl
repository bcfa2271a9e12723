### Spanish, model-translated from en.ftl, whose comments explain the phrases.

## The language

language-tag = es
language-name = Español
sign-times = ×
sign-divide = ÷
date = { $day }/{ $month }/{ $year }

## Games, grades and rule sets

hip-name = Solitario Hip
mathrix-name = Mathrix
hip-credit = { hip-name } es de Mark Thompson.
mathrix-credit = { mathrix-name } es de Clark D. Rodeffer.
grade-easy = fácil
grade-medium = medio
grade-hard = difícil
grade-expert = experto
grade-other = otros
operations-sums = solo + y −
operations-arithmetic = + − { sign-times } { sign-divide } y paréntesis
operations-powers = + − { sign-times } { sign-divide }, potencias, √ y !
operations-classic = + − { sign-times } { sign-divide }, potencias, √, ! y funciones
operations-open = cualquier función, de cualquier número

## Every page

nav = Sitio
today = Hoy
practice = Práctica
calendar = Calendario
make = Imprimir
more = Más
language = Idioma
feed = Canal
privacy = Sin cuenta ni rastreo: tu progreso se queda en este navegador.
play-on-site = Jugar en { $site }
close = Cerrar
cancel = Cancelar
copied = Copiado.
selected = Seleccionado para que lo copies.

## When a page cannot be shown

failure = Nada que mostrar
try-again = Reintentar
no-page = No hay ninguna página en esta dirección.
not-released = No se ha publicado ningún rompecabezas para ese día.
bad-month = Escribe el mes como AAAA-MM.
unreachable = No se puede acceder al sitio. Revisa tu conexión.
error-status = El sitio respondió con el error { $status }.
intercepted = Lo que llegó no es lo que envió el sitio. Puede que la red pida iniciar sesión.
rules-not-loaded = No se pudieron cargar las reglas. Recarga la página.
rules-failed = Este navegador no pudo calcularlo.

## Today

todays-puzzles = Los rompecabezas de hoy
latest-puzzles = Los últimos rompecabezas
puzzles = Rompecabezas
for-newcomers = Para principiantes
new-here = ¿Es tu primera vez?
warm-up = Empieza con uno fácil.
hip-easy = { hip-name } fácil
mathrix-easy = { mathrix-name } fácil
countdown = Nuevos rompecabezas en { $time } (medianoche, { $zone })
want-another = ¿Quieres otro? Practica en cualquier nivel.
board-of = El tablero de { $game }
solved-in = Resuelto en { $time }
streak-of =
    { $count ->
        [one] Racha de { $count } día
       *[other] Racha de { $count } días
    }
invite-new = Jugar a { $game }
invite-started = Continuar { $game }
invite-solved = Volver a { $game }
finish-yesterday = Terminar la partida de ayer
go-to-today = Ir al rompecabezas de hoy

## Practice and the calendar

practice-about = Un rompecabezas nuevo cada vez, creado en tu dispositivo.
making = Creando tu rompecabezas…
none-found = No se encontró ningún rompecabezas así. Inténtalo de nuevo.
previous-month = Mes anterior
next-month = Mes siguiente
standing-new = Nuevo
standing-started = Empezado
standing-solved = Resuelto

## A puzzle's page

free-play = Juego libre
left = Quedan
moves = Jugadas
time = Tiempo
par = Par
par-of = par { $count }
game = Juego
this-puzzle = Este rompecabezas
undo = Atrás
redo = Rehacer
restart = Reiniciar
hint-winnable = Pista
hint-where = ¿Dónde?
hint-move = ¿Cuál?
give-up = Rendirse
solution = Solución
from-end = Al revés
forward = Normal
go-back = Retroceder
go-back-about = Volver a la última posición que se puede ganar
share = Compartir
another = Otro
permanent-link = Enlace permanente
board-keys = Las flechas mueven, Intro elige, Esc cancela. U deshace, R rehace, H da una pista.
best-time = Mejor tiempo: { $time }.
fewest-left = Menor resto: { $count }.
undid = Se deshizo { $move }.
restarted = De vuelta al principio.
now-backward = Planeas desde el final.
now-forward = Juegas hacia delante.
solved-with = Resuelto: { $left }.
solution-with = Esa es la solución: { $left }.
stuck-with = No hay más jugadas: { $left }.
going-on-with = { $left }.
undo-or-restart = Deshaz o empieza de nuevo.
try-another-last = Prueba otra última moneda.
many-stranded =
    { $count ->
        [one] { $count } moneda está aislada: ninguna ecuación puede quitarla.
       *[other] { $count } monedas están aisladas: ninguna ecuación puede quitarlas.
    }
stranded = Ya ninguna ecuación puede quitar { $cells }.
press-redo = Pulsa «{ redo }» para ver la siguiente jugada.

## What a screen reader says of a cell

board = Tablero
cell-empty = vacía
cell-piece = ficha
cell-coin = moneda { $value }
cell-missing = falta la moneda { $value }
mark-chosen = elegida
mark-target = junto a la ficha elegida
mark-doomed = sería capturada
mark-removable = se puede quitar
mark-removed = recién quitada
mark-moved = recién jugada
mark-stranded = aislada
mark-hinted = pista

## Hints

thinking = Pensando…
undecided = No se pudo resolver esta posición a tiempo. Inténtalo con menos fichas en el tablero.
impossible = Este rompecabezas no se puede ganar. Mira hasta dónde llegas.
cannot-win = Desde aquí no puedes ganar.
can-win = Aún puedes ganar. Pide otra pista para ver dónde mirar.
look-at = Mira { $cells }. Pide otra pista para ver la jugada.
went-back =
    { $count ->
        [one] Has retrocedido { $count } jugada. Desde aquí puedes ganar.
       *[other] Has retrocedido { $count } jugadas. Desde aquí puedes ganar.
    }
give-up-question = ¿Te rindes?
give-up-consequence = Este rompecabezas ya no contará para tu racha ni tus récords.
show-solution = Mostrar la solución
solution-from-start = Esta es una solución desde el principio.
solution-keeping =
    { $count ->
        [one] Esta solución conserva tu primera jugada.
       *[other] Esta solución conserva tus primeras { $count } jugadas.
    }

## Lessons

how-to-play = Cómo se juega
step-of = Paso { $number } de { $count }
example = Un ejemplo en un tablero pequeño
skip = Omitir
back = Atrás
next = Seguir
play = Jugar
hip-lesson-step = Toca o arrastra una ficha un paso, en recto o en diagonal, a una casilla vacía. Debe caer en la cuarta esquina de un cuadrado: aquí solo sirve el paso a la izquierda.
hip-lesson-capture = Se captura la ficha de la esquina opuesta a la tuya. Si completas varios cuadrados a la vez, cada uno captura.
hip-lesson-win = Los cuadrados pueden tener cualquier tamaño e inclinación. Cada paso debe capturar. Si quedan tres fichas, ganas.
mathrix-lesson-string = Elige una cadena: dos o más monedas seguidas en una fila o columna. Toca sus dos extremos o arrastra sobre ella.
mathrix-lesson-equation = Forma una ecuación verdadera con sus monedas, en orden. Basta tocar los signos: − y = dan 5 − 4 = 1. Las monedas iguales, como 3 = 3, no necesitan signos.
mathrix-lesson-pairs = También valen pares como 0! = 1 y √4 = 2.
mathrix-lesson-remove = Luego quita una moneda de la cadena. Las cadenas no saltan huecos, así que mantén las monedas unidas. Si queda una, ganas.
mathrix-lesson-last = Quien juega bien planea desde el final, y «{ from-end }» te deja jugar así. El tablero empieza vacío y eliges la moneda que quedará la última.
mathrix-lesson-return = Luego elige una cadena a la que falte una sola moneda. Su ecuación la devuelve: aquí, 3 = 3. Ninguna jugada así perjudica. Si llenas el tablero, ganas.

## Playing Hip Solitaire

hip-goal = Completa un cuadrado para capturar su esquina opuesta. Deja tres fichas.
hip-prompt = Elige una ficha y luego su casilla de destino.
hip-left =
    { $count ->
        [one] { $count } ficha en juego
       *[other] { $count } fichas en juego
    }
hip-played = { $move } captura { $cells }.
hip-advice = Juega { $move }.
hip-chosen = Elegida { $cell }. Ve a una casilla vacía vecina.
piece-first = Elige primero una ficha.
is-empty = { $cell } está vacía.
is-occupied = { $cell } está ocupada.
not-neighbours = { $to } no está junto a { $from }: una ficha avanza una casilla, en recto o en diagonal.
needs-cell-left = No captura nada: el cuadrado { $corners } necesita { $cell }, que la ficha acaba de dejar.
only-a-rectangle = No captura nada: { $corners } no es un cuadrado, sino un rectángulo.
only-a-rhombus = No captura nada: { $corners } no es un cuadrado, sino un rombo.
missing-corner = No captura nada: al cuadrado { $corners } le falta una ficha en { $cell }.
no-square = No captura nada: { $cell } no forma un cuadrado con otras tres fichas.
illegal-move = Esa jugada no se puede hacer aquí.

## Playing The Mathrix

mathrix-goal = Convierte una línea de monedas en una ecuación para quitar una. Deja una moneda.
mathrix-prompt = Elige la primera y la última moneda de una cadena.
mathrix-left =
    { $count ->
        [one] { $count } moneda en juego
       *[other] { $count } monedas en juego
    }
mathrix-played = { $equation } quita { $cell }.
mathrix-advice = Juega { $equation } y quita { $cell }.
you-may-use = Puedes usar { $operations }.
plan-goal = Coloca la última moneda y devuelve las demás, cada una con una ecuación. Llena el tablero.
plan-prompt = Elige la moneda que quedará al final.
plan-left =
    { $count ->
        [0] el tablero está lleno
        [one] { $count } moneda por poner
       *[other] { $count } monedas por poner
    }
plan-began = { $cell } es la última moneda. Elige una cadena a la que falte una.
plan-played = { $equation } devuelve { $cell }.
plan-first-advice = Elige { $cell } como última moneda.
plan-advice = Juega { $equation } para devolver { $cell }.
one-must-be-missing = Elige una cadena a la que falte exactamente una moneda: esa es la que vuelve.
choose-other-end = Elegida { $cell }. Ahora elige el otro extremo de la cadena.
not-a-string = Una cadena va en una fila o columna, sin huecos. Se empieza de nuevo en { $cell }.
make-equation = Forma una ecuación con { $coins }. Toca los signos y las monedas se ponen solas.
equation-kept = Tu ecuación se conserva.
again-to-leave = Repítelo, o pulsa ✕, para elegir otra cadena.
is-true = Correcto.
now-remove = Ahora elige la moneda que quitas.
now-put-back = Pulsa «{ check }» o Intro para devolver { $cell }.

## The keypad

equation = Ecuación
check = Probar
choose-string = Elige una cadena
choose-another-string = Elegir otra cadena
keypad = Teclado
coins-appear-here = Aquí aparecen tus monedas
functions = Funciones
functions-about = Los ángulos van en radianes. Con dos monedas: C(5,2), P(5,2), root(2,4), log_2(4).
key-functions = sin y otras funciones
key-delete = borrar
key-plus = más
key-minus = menos
key-times = por
key-divide = entre
key-open = abrir paréntesis
key-close = cerrar paréntesis
key-equals = igual
key-negative = negativo
key-bar = barra de valor absoluto
key-power = elevado a
key-root = raíz cuadrada
key-factorial = factorial
key-comma = coma

## Why an equation is refused

write-first = Escribe primero una ecuación, tocando sus signos.
too-long = Esa ecuación es demasiado larga.
other-coins = Usa { $used }, pero debe usar { $wanted }, una vez cada una y en orden desde un extremo.
is-false = El lado izquierdo es { $left } y el derecho es { $right }.
is-barely-false = Los dos lados son { $left }, pero difieren en cifras posteriores.
amount-about = aproximadamente { $number }
amount-huge = mayor que 10^300
amount-hugely-negative = menor que −10^300
amount-tiny = casi cero, a menos de 10^−300
amount-unknown = difícil de estimar
cannot-decide = Eso es demasiado difícil de comprobar con exactitud. Prueba una ecuación más sencilla.
true-but-irrational = Es verdadera, pero aquí cada paso debe dar una fracción o su raíz cuadrada, y { $coins } no tiene una ecuación así.
forbidden-brackets = En este rompecabezas no se permiten paréntesis ni un signo delante de una moneda.
forbidden-operation = La operación de { $part } no se permite en este rompecabezas.
forbidden-nesting = En este rompecabezas no se permite aplicar una función directamente a otra, como en { $part }.
forbidden-irrational = { $part }, cuyo argumento o valor es irracional, no se permite en este rompecabezas.
undefined = { $part } no está definido: { $why }.
undefined-division-by-zero = divide entre cero
undefined-power-of-zero = 0 solo admite exponentes positivos
undefined-even-root = es una raíz par de un número negativo
undefined-irrational-power = un número negativo no admite exponentes irracionales
undefined-logarithm = solo los números positivos tienen logaritmo
undefined-base-one = un logaritmo no puede tener base 1
undefined-degree-zero = una raíz no puede tener índice 0
undefined-outside-domain = el argumento está fuera del dominio de la función
undefined-picks-too-many = elige más cosas de las que hay
undefined-not-whole = solo admite enteros desde 0
at-the-start = Al principio, { $slip }.
after = Después de «{ $before }», { $slip }.
slip-no-equals = una ecuación necesita un =
slip-second-equals = una ecuación solo tiene un =
slip-goes-on = la ecuación debería terminar
slip-no-coin = falta una moneda
slip-no-operation = dos monedas necesitan una operación entre ellas
slip-mixed-number = escribe + o { sign-times } entre una moneda y una fracción
slip-small-digits = aquí no van cifras pequeñas
slip-power-of-function = escribe el exponente de una función tras su argumento, como en cos(0)^2
slip-unclosed = queda abierto un paréntesis o una barra
slip-closes-nothing = un paréntesis no cierra nada
slip-two-arguments = esta función lleva dos argumentos entre paréntesis, separados por una coma
slip-stray-comma = una coma solo separa dos argumentos, como en C(5,2)
slip-comparison = solo = puede unir los dos lados
slip-decimal-point = no se permiten decimales; para multiplicar, escribe { sign-times }
slip-joined = las monedas no se pueden unir en un número como { $text }
slip-not-a-coin = { $text } no es una moneda: van de 0 a 5
slip-unknown-word = { $text } no es una función, y no se permiten variables ni constantes
slip-unknown-sign = { $text } no es una operación

## The result, and the text to share

solved = ¡Resuelto!
not-solved = Esta vez no
best = Mejor
hints = Pistas
streak = Racha
moves-made =
    { $count ->
        [one] { $count } jugada
       *[other] { $count } jugadas
    }
hints-taken =
    { $count ->
        [0] sin pistas
        [one] { $count } pista
       *[other] { $count } pistas
    }
later-win = Esta vez: { $figures }. Debajo está tu primera victoria.
legend = { $first } a la primera · { $second } tras rectificar · { $hinted } pista
solved-at-best = Resuelto, con un mejor tiempo de { $time }
solved-after-solution = Resuelto tras ver la solución
beaten = Este me ha ganado
copy-result = Copiar resultado
may-forget = Este navegador podría olvidar tu racha.
keep-copy = Guardar una copia

## More to play

more-to-play = Más para jugar
originals = Los originales
originals-about = La posición inicial de Mark Thompson para { hip-name }, con 18 fichas, y el reparto de ejemplo de Clark D. Rodeffer para { mathrix-name }. Ambos están reconstruidos a partir de sus descripciones.
hip-original = El inicio de Thompson
mathrix-original = El reparto de Rodeffer
fresh-deal = Un reparto nuevo
fresh-deal-about = Mezcla las 24 monedas de { mathrix-name } y corre contra el reloj. Todos los repartos se pueden ganar.
shuffle = Mezclar y jugar
setting-up = Preparando…
own-position = Tu propia posición
equations-may-use = Las ecuaciones pueden usar
position-or-link = Posición, código o enlace
play-position = Jugar esta posición
hip-format = Una fila por línea: x para una ficha, un punto para una casilla vacía. Hasta 8 por 8.
mathrix-format = Una fila por línea: monedas de 0 a 5, un punto para un hueco. Hasta 6 por 6.
in-row = Fila { $number } ({ $text }): { $flaw }
in-line = Línea { $number } ({ $text }): { $flaw }
flaw-empty = La posición está vacía.
flaw-too-large = El tablero es demasiado grande.
flaw-stray-mark = Tiene un signo que no representa una casilla.
flaw-ragged = No está alineada con las demás filas.
flaw-unclear = No está claro qué tablero es. Escribe solo sus filas, como se indica arriba.
already-won = Esta posición ya está ganada.
no-move = Esta posición no tiene ninguna jugada.
not-an-id = Esto no es el código de un rompecabezas.
mistyped-id = Este código está mal escrito o incompleto.
newer-id = Este código es de una versión más reciente de Hiptrix.
foreign-link = Este sitio no tiene un rompecabezas para ese enlace. Ábrelo y pega su enlace permanente.

## Statistics and settings

statistics = Estadísticas
grade = Nivel
won = Ganados
longest = Más larga
median = Mediana
first-wins = Primeras victorias
wins-by-minutes = Victorias por minutos
no-times-yet = Aquí aparecerán tus tiempos, por nivel.
in-this-browser = En este navegador
settings = Ajustes
theme = Tema
theme-system = Como el sistema
theme-light = Claro
theme-dark = Oscuro
colours = Colores
colours-usual = Habituales
colours-distinct = Sin rojo frente a verde
clock = Reloj mientras juegas
clock-shown = Visible
clock-hidden = Oculto

## Keeping progress

your-progress = Tu progreso
may-delete = Este navegador puede borrar tu progreso. Safari lo hace tras siete días sin visitas. Guarda una copia.
carry = Llevarlo con enlace o código QR
pasted-link = Un enlace de otro navegador
add = Añadir
file-about = Un archivo guarda también tus partidas sin terminar. El enlace o el archivo se suma a lo que ya hay.
export = Exportar
import = Importar
erase = Borrar
erase-question = ¿Borrar todo el progreso?
erase-consequence = Tus rachas, tiempos y partidas de este sitio se perderán, salvo que los hayas exportado.
erase-everything = Borrarlo todo
erased = Tu progreso se ha borrado.
take-records = Llévate tus resultados
take-records-about = Escanea el código con tu otro dispositivo o copia el enlace. En la aplicación instalada, pégalo en «{ more }». También sirve de copia de seguridad.
qr-code = Código QR
scan-all = Escanea los { $count }. Este es el { $number }.
previous-code = Código anterior
next-code = Código siguiente
copy-link = Copiar enlace
add-to-site = Añadir al sitio
add-question = ¿Añadir estos resultados?
add-consequence = Este enlace trae victorias y rachas de otro navegador. Se sumarán a las tuyas.
add-them = Añadirlos
checking = Comprobando…
imported =
    { $count ->
        [one] Importado { $count } rompecabezas.
       *[other] Importados { $count } rompecabezas.
    }
nothing-changed = No se cambió nada.
erase-first = Lo guardado en este navegador no se puede leer, así que no se le puede añadir nada. Pulsa «{ erase }» e importa de nuevo.
storage-full = El almacenamiento de este navegador está lleno o desactivado.
not-saving = Puedes jugar, pero el nuevo progreso no se guardará.
file-refused = El archivo { $problem }.
link-refused = El enlace { $problem }.
stored-refused = Tu progreso guardado { $problem }, y no se ha tocado. Puedes exportarlo o borrarlo en «{ more }».
problem-empty = está vacío
problem-too-large = es demasiado grande para ser un progreso de Hiptrix
problem-unreadable = no se pudo leer
problem-unchecked = no se pudo comprobar
problem-unsaved = no se pudo guardar en este navegador
problem-newer = es de una versión más reciente de Hiptrix
problem-not-json = está dañado (no es JSON válido)
problem-not-progress = está dañado o no es un progreso de Hiptrix
problem-no-progress = no contiene ningún progreso
problem-cut-short = está dañado o cortado
problem-unlisted = tiene un rompecabezas del { $date } que este sitio no incluye. Revisa tu conexión y que sea de este sitio
problem-field = está dañado (el rompecabezas { $id } no tiene un «{ $field }» válido)
problem-id = está dañado (el rompecabezas { $id } no tiene un código válido)
problem-no-such-date = está dañado (el rompecabezas { $id } tiene una fecha que no existe)
problem-wrong-date = está dañado (aquí el rompecabezas { $id } es del { $listed }, no del { $date })
problem-illegal-move = está dañado (el rompecabezas { $id } tiene una jugada ilegal)
problem-no-win = está dañado (el rompecabezas { $id } figura como ganado, pero sus jugadas no ganan)
problem-position = está dañado (el rompecabezas { $id } tiene una posición que no sale de sus jugadas)

## What is read with no script: the previews of links, the feed, and pages that do not load

static-description = Dos rompecabezas cada día: { hip-name }, un juego de cuadrados, y { mathrix-name }, un juego de ecuaciones.
static-hip-task = Completa cuadrados para capturar, hasta que queden tres fichas.
static-mathrix-task = Forma ecuaciones para quitar monedas, hasta que quede una.
static-feed-title = { $site }: rompecabezas diarios
static-board = El tablero, por filas desde arriba: { $rows }
static-loading = Cargando los rompecabezas. Si no aparece nada, revisa tu conexión y recarga la página.
static-outdated = Este navegador es demasiado antiguo, o tiene WebAssembly desactivado. Hace falta al menos uno de estos:
static-no-script = Los rompecabezas necesitan JavaScript. El canal no.
static-missing = Página no encontrada
static-maybe-later = Si es la de un rompecabezas diario, puede que aún no haya llegado su día.

## Printed pages

print-both-games = { hip-name } y { mathrix-name }
print-name = Nombre
print-page = página { $number }
print-page-of = Página { $number } de { $count }
print-count = { $count } rompecabezas
print-days = del { $first } al { $last }
print-scan = Escanea el código de un rompecabezas para jugarlo en línea.
print-rules-on-page = Las reglas están en la página { $number }.
print-answers = Soluciones
print-key-title = { $title }: soluciones
print-many-answers = Un rompecabezas puede tener muchas soluciones. Vale cualquiera que cumpla las reglas.
print-takes = captura { $cells }
print-hip-legend = { hip-name }: la flecha es el paso, y cada cuadrado captura la ficha tachada. Las fichas grises no intervienen.
print-mathrix-legend = { mathrix-name }: las monedas salen en el orden de sus números pequeños, y la rodeada se queda. Tras cada ecuación van la moneda que se quita, entre corchetes, y las casillas de todas sus monedas.
print-sheet = Hoja { $number }
print-discovery-legend = ★ señala un descubrimiento: una ecuación que cuesta encontrar y de la que depende el rompecabezas.

## The rules on paper. Up to the rule set “sums”, they are meant for a reader of ten.

print-hip-goal = { hip-name }: deja solo tres fichas
print-hip-brief = { hip-name }: mueve una ficha un paso para formar un cuadrado y quita la de la esquina opuesta. Deja solo tres.
print-hip-rule-1 = Mueve una ficha un paso a una casilla vacía: arriba, abajo, de lado o en diagonal.
print-hip-rule-2 = Debe formar un cuadrado con otras tres fichas. Puede ser de cualquier tamaño y estar inclinado.
print-hip-rule-3 = Quita la ficha de la esquina opuesta. Si formaste más cuadrados, quita una de cada uno.
print-hip-rule-4 = Anota de dónde a dónde moviste. Luego vuelve a mover.
print-hip-method = Un lápiz no mueve fichas. Por eso, tras cada jugada, vuelve a dibujarlas en una cuadrícula vacía o en papel cuadriculado.
print-hip-example-1 = Aquí hay cuatro fichas.
print-hip-example-2 = Una va de d4 a c4.
print-hip-example-3 = Forma un cuadrado inclinado, que captura b1.
print-hip-example-4 = Quedan tres: has ganado.
print-mathrix-goal = { mathrix-name }: deja solo una moneda
print-mathrix-brief = { mathrix-name }: pon signos entre monedas seguidas de una línea, de modo que lo que leas sea verdad. Luego tacha una. Deja solo una.
print-mathrix-rule-1 = Elige dos o más monedas seguidas, en horizontal o en vertical. No puedes saltar un hueco.
print-mathrix-rule-2 = Léelas desde un extremo y forma una ecuación verdadera con un solo signo igual.
print-mathrix-rule-2-sums = Léelas desde un extremo. Pon +, − y un = entre ellas, de modo que lo que leas sea verdad.
print-mathrix-rule-3 = Usa cada moneda una vez, en orden, y ningún otro número. No juntes 1 y 2 para hacer 12.
print-mathrix-rule-4 = Anótalo y tacha una de esas monedas. Queda un hueco. Luego vuelve a elegir.
print-mathrix-method = Planea desde el final, antes de tachar nada
print-mathrix-plan-1 = Casi todas las primeras jugadas pierden, así que marca primero la moneda que se quedará.
print-mathrix-plan-2 = Busca una cuenta verdadera con solo una moneda sin marcar. Márcala.
print-mathrix-plan-3 = Anota la cuenta en el último renglón libre, y sigue hacia arriba. Al final, tu lista gana desde el renglón 1.
print-mathrix-plan-example-1 = Marca la que se quedará.
print-mathrix-plan-example-2 = 2 = 2 va en el renglón 3.
print-mathrix-plan-example-3 = 2 + 2 = 4 va en el renglón 2.
print-mathrix-plan-example-4 = 4 = 4 va en el renglón 1.
print-mathrix-ring = Una moneda con doble aro puede ser la que se queda.
print-mathrix-example-1 = 4 = 4, así que tacha un 4.
print-mathrix-example-2 = 2 + 2 = 4, así que tacha el otro 4.
print-mathrix-example-3 = 2 = 2, así que tacha un 2.
print-mathrix-example-4 = Queda una: has ganado.
print-rules-sums = reglas de sumas
print-rules-arithmetic = reglas aritméticas
print-rules-powers = reglas de potencias
print-rules-classic = reglas clásicas
print-rules-open = reglas abiertas
print-allow = Las { $rules } permiten { $operations }.
print-allow-more = Las { $rules } permiten todo lo anterior, y además { $operations }.
print-adds-sums = + y −
print-adds-arithmetic = { sign-times } y { sign-divide }, paréntesis, un signo menos delante, valor absoluto
print-adds-powers = potencias (pero no 0^0), √, factorial (!)
print-adds-classic = log y alog (base 10), C(n,k), P(n,k), logaritmos y raíces cuya base o índice se forma con monedas y va primero; ln, exp, funciones trigonométricas e hiperbólicas y sus inversas (en radianes) si argumento y resultado son racionales, como cos(0)
print-adds-open = floor, ceil, sgn, cualquier función de cualquier valor y funciones de funciones
print-limits = Usa siempre enteros, fracciones y sus raíces cuadradas, y no apiles funciones de un argumento: (3!)! y √√4 no se permiten.
print-limits-not-open = Eso no rige con las { print-rules-open }.
print-signs-powers = 2^3 significa 2{ sign-times }2{ sign-times }2, y 4! significa 1{ sign-times }2{ sign-times }3{ sign-times }4.
print-signs-classic = C(5,2)=10 cuenta las formas de elegir 2 cosas de 5, y P(5,2)=20 lo hace con orden. log_2(4)=2 porque 2^2=4, y alog(2)=10^2.

## A book

print-copyright = Copyright © { $year } { $owner }
print-made-with = Los rompecabezas se crearon, graduaron y comprobaron con Hiptrix.
print-contents = Índice
print-advice = Consejos para resolver
print-notes = Notas
print-chapter = Capítulo { $number }
print-numbers = Rompecabezas { $first } a { $last }
print-chapter-easy = Empieza aquí. Lo primero que ves suele ser lo correcto.
print-chapter-medium = Cada uno esconde una idea o una trampa.
print-chapter-hard = Lo que parece mejor a menudo no lleva a nada. Planea antes de escribir.
print-chapter-expert = Pocos caminos ganan, y cuesta encontrarlos. Tómate tu tiempo.
print-hip-advice-1 = Busca tres fichas a las que solo les falte la cuarta esquina. Luego mira si otra ficha está a un paso de esa casilla vacía.
print-hip-advice-2 = Para hallar un cuadrado inclinado, cuenta el camino de una esquina a la siguiente, como dos a la derecha y uno arriba. Gíralo para el lado siguiente: uno a la derecha y dos abajo.
print-hip-advice-3 = Antes de capturar una ficha, piensa si otro cuadrado la necesitará. Una ficha alejada está en pocos cuadrados, así que planea primero para ella.
print-mathrix-advice-1 = La última jugada es una ecuación de solo dos monedas, así que busca primero una pareja así. Una moneda de la esquina está en pocas líneas: encuentra pronto su ecuación.
print-mathrix-advice-2 = Al planear desde el final, marcar una moneda nunca estropea otra ecuación. Si te atascas, o queda una ecuación oculta, o debe quedarse otra moneda.
print-mathrix-advice-3 = Unos pocos trucos ayudan mucho: 0{ sign-times }5=0, 5^0=1, 1^5=1, 0!=1, 3!=6 y √4=2.
print-hip-list-legend = { hip-name }: tras cada jugada van, entre corchetes, las fichas que captura.
print-mathrix-list-legend = { mathrix-name }: tras cada ecuación va, entre corchetes, la moneda que se quita.
print-blurb = { print-count }, del más fácil al más difícil, con las reglas, consejos y todas las soluciones.

## The Make page

maker-about = Imprime una hoja distinta para cada alumno, y las soluciones. Se crean en este dispositivo.
maker-both = Ambos
maker-grades = Niveles
maker-board = Tablero
maker-deal-board = Tablero de { mathrix-name }
maker-sheets = Hojas, hasta { $most }
maker-per-sheet = Rompecabezas por hoja
maker-automatic = Automático
maker-paper = Papel
maker-letter = Carta
maker-title = Título
maker-start = Crear los PDF
maker-others = Otros rompecabezas
maker-stop = Detener
maker-stopped = Detenido.
maker-progress = Creados { $found } de { $count } rompecabezas
maker-ready = Las hojas y sus soluciones están listas.
maker-get-sheets = Descargar las hojas
maker-get-key = Descargar las soluciones
maker-link = Copiar el enlace de esta serie
maker-sheets-file = hojas
maker-key-file = soluciones
maker-preview = La primera hoja
maker-bad-number = Indica un número de hojas entre 1 y { $most }.
maker-no-grade = Elige al menos un nivel.
maker-too-few = Se encontraron muy pocos rompecabezas distintos de un tipo: { $found } de { $count }. Elige menos, otro nivel o un tablero mayor.
maker-unequal = Una hoja necesita al menos { $count } rompecabezas, para que cada alumno tenga cada nivel y cada juego.
maker-too-full = No caben en una hoja con sus reglas. Elige menos por hoja, un tablero menor o un papel mayor.
maker-unprintable = El título no se puede imprimir, pues la fuente no tiene «{ $character }».
