### French, model-translated from en.ftl, whose comments explain the phrases.

## The language

language-tag = fr
language-name = Français
sign-times = ×
sign-divide = ÷
date = { $day }/{ $month }/{ $year }

## Games, grades and rule sets

hip-name = Solitaire Hip
mathrix-name = Mathrix
hip-credit = { hip-name } est un jeu de Mark Thompson.
mathrix-credit = { mathrix-name } est un jeu de Clark D. Rodeffer.
grade-easy = facile
grade-medium = moyen
grade-hard = difficile
grade-expert = expert
grade-other = autres
operations-sums = + et − seulement
operations-arithmetic = + − { sign-times } { sign-divide } et parenthèses
operations-powers = + − { sign-times } { sign-divide }, puissances, √ et !
operations-classic = + − { sign-times } { sign-divide }, puissances, √, ! et fonctions
operations-open = toute fonction, de tout nombre

## Every page

nav = Site
today = Du jour
practice = Entraînement
calendar = Calendrier
make = Imprimer
more = Plus
language = Langue
feed = Flux
privacy = Ni compte ni pistage : votre historique reste dans ce navigateur.
play-on-site = Jouer sur { $site }
close = Fermer
cancel = Annuler
copied = Copié.
selected = Sélectionné, à vous de copier.

## When a page cannot be shown

failure = Rien à afficher
try-again = Réessayer
no-page = Il n’y a pas de page à cette adresse.
not-released = Aucun casse-tête n’est paru pour ce jour.
bad-month = Écrivez le mois sous la forme AAAA-MM.
unreachable = Le site est injoignable. Vérifiez votre connexion.
error-status = Le site a répondu par l’erreur { $status }.
intercepted = Ce qui est arrivé n’est pas ce que le site a envoyé. Le réseau demande peut-être une connexion.
rules-not-loaded = Les règles n’ont pas pu être chargées. Rechargez la page.
rules-failed = Ce navigateur n’a pas pu faire ce calcul.

## Today

todays-puzzles = Les casse-tête du jour
latest-puzzles = Les derniers casse-tête
puzzles = Casse-tête
for-newcomers = Pour débuter
new-here = Première visite ?
warm-up = Commencez par un facile.
hip-easy = { hip-name } facile
mathrix-easy = { mathrix-name } facile
countdown = Nouveaux casse-tête dans { $time } (minuit, { $zone })
want-another = Encore un ? Entraînez-vous à tous les niveaux.
board-of = Le plateau de { $game }
solved-in = Résolu en { $time }
streak-of =
    { $count ->
        [one] Série de { $count } jour
       *[other] Série de { $count } jours
    }
invite-new = Jouer à { $game }
invite-started = Reprendre { $game }
invite-solved = Revoir { $game }
finish-yesterday = Finir la partie d’hier
go-to-today = Aller au casse-tête du jour

## Practice and the calendar

practice-about = Un nouveau casse-tête à chaque fois, créé sur votre appareil.
making = Création du casse-tête…
none-found = Aucun casse-tête de ce genre n’a été trouvé. Réessayez.
previous-month = Mois précédent
next-month = Mois suivant
standing-new = Nouveau
standing-started = Commencé
standing-solved = Résolu

## A puzzle's page

free-play = Jeu libre
left = Reste
moves = Coups
time = Temps
par = Par
par-of = par { $count }
game = Jeu
this-puzzle = Ce casse-tête
undo = Annuler
redo = Refaire
restart = Début
hint-winnable = Indice
hint-where = Où ?
hint-move = Lequel ?
give-up = Abandon
solution = Solution
from-end = Par la fin
forward = En avant
go-back = Revenir
go-back-about = Revenir à la dernière position gagnable
share = Partager
another = Un autre
permanent-link = Lien permanent
board-keys = Les flèches déplacent, Entrée choisit, Échap abandonne le choix. U annule, R refait, H donne un indice.
best-time = Meilleur temps : { $time }.
fewest-left = Plus petit reste : { $count }.
undid = { $move } annulé.
restarted = Retour au début.
now-backward = Vous partez de la fin.
now-forward = Vous jouez en avant.
solved-with = Résolu : { $left }.
solution-with = Voilà la solution : { $left }.
stuck-with = Plus aucun coup : { $left }.
going-on-with = { $left }.
undo-or-restart = Annulez ou recommencez.
try-another-last = Essayez une autre dernière pièce.
many-stranded =
    { $count ->
        [one] { $count } pièce est isolée : aucune égalité ne peut la retirer.
       *[other] { $count } pièces sont isolées : aucune égalité ne peut les retirer.
    }
stranded = Aucune égalité ne peut plus retirer { $cells }.
press-redo = Appuyez sur « { redo } » pour le coup suivant.

## What a screen reader says of a cell

board = Plateau
cell-empty = vide
cell-piece = pion
cell-coin = pièce { $value }
cell-missing = pièce { $value } manquante
mark-chosen = choisie
mark-target = voisine du pion choisi
mark-doomed = serait pris
mark-removable = peut être retirée
mark-removed = vient d’être vidée
mark-moved = dernier coup
mark-stranded = isolée
mark-hinted = indice

## Hints

thinking = Calcul en cours…
undecided = Cette position n’a pas pu être tranchée à temps. Réessayez avec moins de pions sur le plateau.
impossible = Ce casse-tête n’a pas de solution. Voyez jusqu’où vous arrivez.
cannot-win = Vous ne pouvez plus gagner d’ici.
can-win = Vous pouvez encore gagner. Redemandez pour savoir où chercher.
look-at = Regardez { $cells }. Redemandez pour voir le coup.
went-back =
    { $count ->
        [one] Retour de { $count } coup. Vous pouvez gagner d’ici.
       *[other] Retour de { $count } coups. Vous pouvez gagner d’ici.
    }
give-up-question = Abandonner ?
give-up-consequence = Ce casse-tête ne comptera plus pour votre série ni pour vos records.
show-solution = Voir la solution
solution-from-start = Voici une solution depuis le début.
solution-keeping =
    { $count ->
        [one] Voici une solution qui garde votre premier coup.
       *[other] Voici une solution qui garde vos { $count } premiers coups.
    }

## Lessons

how-to-play = Comment jouer
step-of = Étape { $number } sur { $count }
example = Un exemple sur un petit plateau
skip = Passer
back = Retour
next = Suite
play = Jouer
hip-lesson-step = Déplacez un pion d’un pas, tout droit ou en diagonale, vers une case vide. Il doit arriver sur le quatrième coin d’un carré : ici, seul le pas vers la gauche convient.
hip-lesson-capture = Le pion du coin opposé au vôtre est pris. Si vous formez plusieurs carrés à la fois, chacun prend un pion.
hip-lesson-win = Les carrés peuvent avoir toute taille et toute inclinaison. Chaque pas doit prendre. S’il ne reste que trois pions, vous gagnez.
mathrix-lesson-string = Choisissez une suite : au moins deux pièces voisines sur une ligne ou une colonne. Touchez ses deux bouts, ou glissez le long.
mathrix-lesson-equation = Formez une égalité vraie avec ses pièces, dans l’ordre. Touchez seulement les signes : − et = donnent 5 − 4 = 1. Deux pièces égales, comme 3 = 3, s’en passent.
mathrix-lesson-pairs = Des paires comme 0! = 1 et √4 = 2 conviennent aussi.
mathrix-lesson-remove = Retirez ensuite une pièce de la suite. Une suite ne franchit pas de trou : gardez les pièces reliées. S’il n’en reste qu’une, vous gagnez.
mathrix-lesson-last = Les bons joueurs raisonnent à rebours, et « { from-end } » permet de jouer ainsi. Le plateau est d’abord vide, et vous choisissez la pièce qui restera en dernier.
mathrix-lesson-return = Choisissez ensuite une suite où manque une seule pièce. Son égalité la remet en place : ici 3 = 3. Un tel coup ne nuit jamais. Remplissez le plateau et vous gagnez.

## Playing Hip Solitaire

hip-goal = Complétez un carré pour prendre son coin opposé. Laissez trois pions.
hip-prompt = Choisissez un pion, puis sa case d’arrivée.
hip-left =
    { $count ->
        [one] { $count } pion en jeu
       *[other] { $count } pions en jeu
    }
hip-played = { $move } prend { $cells }.
hip-advice = Jouez { $move }.
hip-chosen = { $cell } choisi. Allez sur une case vide voisine.
piece-first = Choisissez d’abord un pion.
is-empty = { $cell } est vide.
is-occupied = { $cell } est occupée.
not-neighbours = { $to } ne touche pas { $from } : un pion avance d’une case, tout droit ou en diagonale.
needs-cell-left = Cela ne prend rien : le carré { $corners } a besoin de { $cell }, que le pion vient de quitter.
only-a-rectangle = Cela ne prend rien : { $corners } n’est pas un carré mais un rectangle.
only-a-rhombus = Cela ne prend rien : { $corners } n’est pas un carré mais un losange.
missing-corner = Cela ne prend rien : il manque un pion en { $cell } au carré { $corners }.
no-square = Cela ne prend rien : { $cell } ne forme aucun carré avec trois autres pions.
illegal-move = Ce coup est impossible ici.

## Playing The Mathrix

mathrix-goal = Faites d’une ligne de pièces une égalité pour en retirer une. Laissez une seule pièce.
mathrix-prompt = Choisissez la première et la dernière pièce d’une suite.
mathrix-left =
    { $count ->
        [one] { $count } pièce en jeu
       *[other] { $count } pièces en jeu
    }
mathrix-played = { $equation } retire { $cell }.
mathrix-advice = Jouez { $equation } et retirez { $cell }.
you-may-use = Vous avez droit à : { $operations }.
plan-goal = Placez la dernière pièce, puis remettez chacune des autres par une égalité. Remplissez le plateau.
plan-prompt = Choisissez la pièce qui restera à la fin.
plan-left =
    { $count ->
        [0] le plateau est plein
        [one] { $count } pièce à remettre
       *[other] { $count } pièces à remettre
    }
plan-began = { $cell } est la dernière pièce. Choisissez une suite où il en manque une.
plan-played = { $equation } remet { $cell }.
plan-first-advice = Choisissez { $cell } comme dernière pièce.
plan-advice = Jouez { $equation } pour remettre { $cell }.
one-must-be-missing = Choisissez une suite où manque exactement une pièce : c’est elle qui revient.
choose-other-end = { $cell } choisie. Choisissez l’autre bout de la suite.
not-a-string = Une suite tient sur une ligne ou une colonne, sans trou. On repart de { $cell }.
make-equation = Formez une égalité avec { $coins }. Touchez les signes, les pièces suivent.
equation-kept = Votre égalité est conservée.
again-to-leave = Refaites ce geste, ou touchez ✕, pour changer de suite.
is-true = C’est vrai.
now-remove = Choisissez la pièce à retirer.
now-put-back = Appuyez sur « { check } » ou Entrée pour remettre { $cell }.

## The keypad

equation = Égalité
check = Vérifier
choose-string = Choisir une suite
choose-another-string = Choisir une autre suite
keypad = Pavé de saisie
coins-appear-here = Vos pièces s’affichent ici
functions = Fonctions
functions-about = Les angles sont en radians. Avec deux pièces : C(5,2), P(5,2), root(2,4), log_2(4).
key-functions = sin et autres fonctions
key-delete = effacer
key-plus = plus
key-minus = moins
key-times = fois
key-divide = divisé par
key-open = parenthèse ouvrante
key-close = parenthèse fermante
key-equals = égale
key-negative = opposé
key-bar = barre de valeur absolue
key-power = puissance
key-root = racine carrée
key-factorial = factorielle
key-comma = virgule

## Why an equation is refused

write-first = Écrivez d’abord une égalité, en touchant ses signes.
too-long = Cette égalité est trop longue.
other-coins = Elle utilise { $used }, mais doit utiliser { $wanted }, une fois chacune et dans l’ordre depuis un bout.
is-false = Le membre de gauche vaut { $left } et celui de droite { $right }.
is-barely-false = Les deux membres valent { $left }, mais diffèrent plus loin.
amount-about = environ { $number }
amount-huge = plus de 10^300
amount-hugely-negative = moins de −10^300
amount-tiny = zéro à 10^−300 près
amount-unknown = un nombre difficile à estimer
cannot-decide = C’est trop difficile à vérifier exactement. Essayez une égalité plus simple.
true-but-irrational = Elle est vraie, mais ici chaque étape doit donner une fraction ou sa racine carrée, et { $coins } n’a pas de telle égalité.
forbidden-brackets = Les parenthèses et le signe devant une pièce sont interdits dans ce casse-tête.
forbidden-operation = L’opération de { $part } est interdite dans ce casse-tête.
forbidden-nesting = Appliquer une fonction directement à une autre, comme dans { $part }, est interdit dans ce casse-tête.
forbidden-irrational = { $part }, dont l’argument ou la valeur est irrationnel, est interdit dans ce casse-tête.
undefined = { $part } n’est pas défini : { $why }.
undefined-division-by-zero = c’est une division par zéro
undefined-power-of-zero = 0 n’admet que des exposants strictement positifs
undefined-even-root = c’est une racine paire d’un nombre négatif
undefined-irrational-power = un nombre négatif n’admet pas d’exposant irrationnel
undefined-logarithm = seuls les nombres strictement positifs ont un logarithme
undefined-base-one = un logarithme ne peut pas être de base 1
undefined-degree-zero = une racine ne peut pas être d’indice 0
undefined-outside-domain = l’argument est hors du domaine de la fonction
undefined-picks-too-many = on choisit plus d’objets qu’il n’y en a
undefined-not-whole = il faut des entiers à partir de 0
at-the-start = Au début, { $slip }.
after = Après « { $before } », { $slip }.
slip-no-equals = une égalité a besoin d’un =
slip-second-equals = une égalité n’a qu’un seul =
slip-goes-on = l’égalité devrait s’arrêter
slip-no-coin = il manque une pièce
slip-no-operation = il faut une opération entre deux pièces
slip-mixed-number = écrivez + ou { sign-times } entre une pièce et une fraction
slip-small-digits = les petits chiffres n’ont pas leur place ici
slip-power-of-function = écrivez l’exposant d’une fonction après son argument, comme dans cos(0)^2
slip-unclosed = une parenthèse ou une barre reste ouverte
slip-closes-nothing = une parenthèse ne ferme rien
slip-two-arguments = cette fonction prend deux arguments entre parenthèses, séparés par une virgule
slip-stray-comma = une virgule ne sert qu’à séparer deux arguments, comme dans C(5,2)
slip-comparison = seul = peut relier les deux membres
slip-decimal-point = les décimales sont interdites ; pour multiplier, écrivez { sign-times }
slip-joined = on ne peut pas coller des pièces en un nombre comme { $text }
slip-not-a-coin = { $text } n’est pas une pièce : elles vont de 0 à 5
slip-unknown-word = { $text } n’est pas une fonction, et les variables et constantes sont interdites
slip-unknown-sign = { $text } n’est pas une opération

## The result, and the text to share

solved = Résolu !
not-solved = Pas cette fois
best = Record
hints = Indices
streak = Série
moves-made =
    { $count ->
        [one] { $count } coup
       *[other] { $count } coups
    }
hints-taken =
    { $count ->
        [0] sans indice
        [one] { $count } indice
       *[other] { $count } indices
    }
later-win = Cette fois : { $figures }. Votre première victoire est ci-dessous.
legend = { $first } du premier coup · { $second } après hésitation · { $hinted } indice
solved-at-best = Résolu, au mieux en { $time }
solved-after-solution = Résolu après avoir vu la solution
beaten = Celui-ci m’a résisté
copy-result = Copier le résultat
may-forget = Ce navigateur pourrait oublier votre série.
keep-copy = Garder une copie

## More to play

more-to-play = Pour jouer encore
originals = Les originaux
originals-about = La position de départ de Mark Thompson pour { hip-name }, avec 18 pions, et la donne d’exemple de Clark D. Rodeffer pour { mathrix-name }. Les deux sont reconstituées d’après leurs descriptions.
hip-original = Le départ de Thompson
mathrix-original = La donne de Rodeffer
fresh-deal = Une nouvelle donne
fresh-deal-about = Mélangez les 24 pièces de { mathrix-name } et jouez contre la montre. Chaque donne est gagnable.
shuffle = Mélanger et jouer
setting-up = Préparation…
own-position = Votre position
equations-may-use = Opérations permises
position-or-link = Position, identifiant ou lien
play-position = Jouer cette position
hip-format = Une rangée par ligne : x pour un pion, un point pour une case vide. Jusqu’à 8 sur 8.
mathrix-format = Une rangée par ligne : des pièces de 0 à 5, un point pour un trou. Jusqu’à 6 sur 6.
in-row = Rangée { $number } ({ $text }) : { $flaw }
in-line = Ligne { $number } ({ $text }) : { $flaw }
flaw-empty = La position est vide.
flaw-too-large = Le plateau est trop grand.
flaw-stray-mark = Un de ses signes ne représente aucune case.
flaw-ragged = Elle n’est pas alignée sur les autres rangées.
flaw-unclear = Ce plateau n’est pas clair. Donnez seulement ses rangées, comme indiqué plus haut.
already-won = Cette position est déjà gagnée.
no-move = Cette position n’a aucun coup.
not-an-id = Ce n’est pas un identifiant de casse-tête.
mistyped-id = Cet identifiant est mal saisi ou incomplet.
newer-id = Cet identifiant vient d’une version plus récente de Hiptrix.
foreign-link = Ce site n’a pas de casse-tête pour ce lien. Ouvrez-le, et collez plutôt son lien permanent.

## Statistics and settings

statistics = Statistiques
grade = Niveau
won = Gagnés
longest = Plus longue
median = Médiane
first-wins = Premières victoires
wins-by-minutes = Victoires selon les minutes
no-times-yet = Vos temps s’afficheront ici, par niveau.
in-this-browser = Dans ce navigateur
settings = Réglages
theme = Thème
theme-system = Comme le système
theme-light = Clair
theme-dark = Sombre
colours = Couleurs
colours-usual = Habituelles
colours-distinct = Pas de rouge contre vert
clock = Chronomètre pendant le jeu
clock-shown = Affiché
clock-hidden = Masqué

## Keeping progress

your-progress = Votre historique
may-delete = Ce navigateur peut effacer votre historique. Safari le fait après sept jours sans visite. Gardez une copie.
carry = L’emporter par lien ou code QR
pasted-link = Un lien d’un autre navigateur
add = Ajouter
file-about = Un fichier contient aussi vos parties en cours. Un lien ou un fichier s’ajoute à ce qui est déjà là.
export = Exporter
import = Importer
erase = Effacer
erase-question = Tout effacer ?
erase-consequence = Vos séries, temps et parties sur ce site seront perdus, sauf si vous les avez exportés.
erase-everything = Tout effacer
erased = Votre historique a été effacé.
take-records = Emporter vos résultats
take-records-about = Scannez le code avec votre autre appareil, ou copiez le lien. Dans l’application installée, collez-le sous « { more } ». Il sert aussi de sauvegarde.
qr-code = Code QR
scan-all = Scannez les { $count }. Voici le nº { $number }.
previous-code = Code précédent
next-code = Code suivant
copy-link = Copier le lien
add-to-site = Ajouter au site
add-question = Ajouter ces résultats ?
add-consequence = Ce lien contient des victoires et des séries d’un autre navigateur. Elles s’ajouteront aux vôtres.
add-them = Les ajouter
checking = Vérification…
imported =
    { $count ->
        [one] { $count } casse-tête importé.
       *[other] { $count } casse-tête importés.
    }
nothing-changed = Rien n’a été modifié.
erase-first = Ce que ce navigateur a gardé est illisible, on ne peut donc rien y ajouter. Appuyez sur « { erase } », puis importez de nouveau.
storage-full = Le stockage de ce navigateur est plein ou désactivé.
not-saving = Vous pouvez jouer, mais rien de nouveau ne sera enregistré.
file-refused = Le fichier { $problem }.
link-refused = Le lien { $problem }.
stored-refused = Votre historique { $problem }, et n’a pas été touché. Vous pouvez l’exporter ou l’effacer sous « { more } ».
problem-empty = est vide
problem-too-large = est trop gros pour un historique de Hiptrix
problem-unreadable = n’a pas pu être lu
problem-unchecked = n’a pas pu être vérifié
problem-unsaved = n’a pas pu être enregistré dans ce navigateur
problem-newer = vient d’une version plus récente de Hiptrix
problem-not-json = est endommagé (ce n’est pas du JSON valide)
problem-not-progress = est endommagé, ou n’est pas un historique de Hiptrix
problem-no-progress = ne contient aucun historique
problem-cut-short = est endommagé ou tronqué
problem-unlisted = contient un casse-tête du { $date } que ce site n’a pas. Vérifiez votre connexion, et qu’il est bien pour ce site
problem-field = est endommagé (le casse-tête { $id } n’a pas de « { $field } » valide)
problem-id = est endommagé (le casse-tête { $id } n’a pas d’identifiant valide)
problem-no-such-date = est endommagé (le casse-tête { $id } a une date qui n’existe pas)
problem-wrong-date = est endommagé (ici, le casse-tête { $id } est celui du { $listed }, et non du { $date })
problem-illegal-move = est endommagé (le casse-tête { $id } contient un coup interdit)
problem-no-win = est endommagé (le casse-tête { $id } est noté gagné, mais ses coups ne gagnent pas)
problem-position = est endommagé (le casse-tête { $id } a une position que ses coups ne donnent pas)

## What is read with no script: the previews of links, the feed, and pages that do not load

static-description = Deux casse-tête par jour : { hip-name }, un jeu de carrés, et { mathrix-name }, un jeu d’égalités.
static-hip-task = Complétez des carrés pour prendre des pions, jusqu’à ce qu’il en reste trois.
static-mathrix-task = Formez des égalités pour retirer des pièces, jusqu’à ce qu’il en reste une.
static-feed-title = { $site } : casse-tête quotidiens
static-board = Le plateau, par rangées depuis le haut : { $rows }
static-loading = Chargement des casse-tête. Si rien n’apparaît, vérifiez votre connexion et rechargez la page.
static-outdated = Ce navigateur est trop ancien, ou WebAssembly y est désactivé. Il faut au moins l’un de ceux-ci :
static-no-script = Les casse-tête ont besoin de JavaScript, mais pas le flux.
static-missing = Page introuvable
static-maybe-later = Si c’est celle d’un casse-tête quotidien, son jour n’est peut-être pas encore venu.

## Printed pages

print-both-games = { hip-name } et { mathrix-name }
print-name = Nom
print-page = page { $number }
print-page-of = Page { $number } sur { $count }
print-count = { $count } casse-tête
print-days = du { $first } au { $last }
print-scan = Scannez le code d’un casse-tête pour y jouer en ligne.
print-rules-on-page = Les règles sont à la page { $number }.
print-answers = Solutions
print-key-title = { $title } : solutions
print-many-answers = Un casse-tête peut avoir plusieurs solutions. Toute solution qui respecte les règles est juste.
print-takes = prend { $cells }
print-hip-legend = { hip-name } : la flèche est le pas, et chaque carré prend le pion barré. Les pions gris ne jouent aucun rôle.
print-mathrix-legend = { mathrix-name } : les pièces partent dans l’ordre de leurs petits numéros, et celle qui est cerclée reste. Chaque égalité est suivie de la pièce à retirer, entre crochets, et des cases de toutes ses pièces.
print-sheet = Feuille { $number }
print-discovery-legend = ★ signale une découverte : une égalité qu’il faut chercher, et dont dépend le casse-tête.

## The rules on paper. Up to the rule set “sums”, they are meant for a reader of ten.

print-hip-goal = { hip-name } : ne laisse que trois pions
print-hip-brief = { hip-name } : déplace un pion d’un pas pour former un carré, et enlève le pion du coin opposé. N’en laisse que trois.
print-hip-rule-1 = Déplace un pion d’un pas vers une case vide : en haut, en bas, de côté ou en diagonale.
print-hip-rule-2 = Il doit former un carré avec trois autres pions. Le carré peut être de toute taille, et penché.
print-hip-rule-3 = Enlève le pion du coin opposé. Si tu as formé plusieurs carrés, enlèves-en un à chacun.
print-hip-rule-4 = Note la case de départ et la case d’arrivée. Puis recommence.
print-hip-method = Un crayon ne déplace pas les pions. Après chaque coup, redessine-les donc dans une grille vide, ou sur du papier quadrillé.
print-hip-example-1 = Voici quatre pions.
print-hip-example-2 = L’un va de d4 en c4.
print-hip-example-3 = Cela forme un carré penché, qui prend b1.
print-hip-example-4 = Il en reste trois : c’est gagné.
print-mathrix-goal = { mathrix-name } : ne laisse qu’une pièce
print-mathrix-brief = { mathrix-name } : mets des signes entre des pièces voisines et alignées, pour que le calcul soit juste. Puis barres-en une. N’en laisse qu’une.
print-mathrix-rule-1 = Choisis au moins deux pièces voisines, en ligne ou en colonne. Tu ne peux pas sauter un trou.
print-mathrix-rule-2 = Lis-les depuis un bout, et forme une égalité vraie avec un seul signe égal.
print-mathrix-rule-2-sums = Lis-les depuis un bout. Mets +, − et un seul = entre elles, pour que le calcul soit juste.
print-mathrix-rule-3 = Utilise chaque pièce une fois, dans l’ordre, sans autre nombre. Ne colle pas 1 et 2 pour faire 12.
print-mathrix-rule-4 = Note-le, et barre une de ces pièces. Cela laisse un trou. Puis recommence.
print-mathrix-method = Pars de la fin, avant de rien barrer
print-mathrix-plan-1 = La plupart des premiers coups perdent. Coche donc d’abord la pièce qui doit rester.
print-mathrix-plan-2 = Cherche un calcul juste dont une seule pièce n’est pas encore cochée. Coche-la.
print-mathrix-plan-3 = Note-le sur la dernière ligne libre, et continue vers le haut. À la fin, ta liste gagne dès la ligne 1.
print-mathrix-plan-example-1 = Coche la pièce qui reste.
print-mathrix-plan-example-2 = 2 = 2 va sur la ligne 3.
print-mathrix-plan-example-3 = 2 + 2 = 4 va sur la ligne 2.
print-mathrix-plan-example-4 = 4 = 4 va sur la ligne 1.
print-mathrix-ring = Une pièce à double cercle peut être celle qui reste.
print-mathrix-example-1 = 4 = 4, donc barre un des 4.
print-mathrix-example-2 = 2 + 2 = 4, donc barre l’autre 4.
print-mathrix-example-3 = 2 = 2, donc barre un des 2.
print-mathrix-example-4 = Il en reste une : c’est gagné.
print-rules-sums = règles des sommes
print-rules-arithmetic = règles arithmétiques
print-rules-powers = règles des puissances
print-rules-classic = règles classiques
print-rules-open = règles libres
print-allow = Les { $rules } permettent { $operations }.
print-allow-more = Les { $rules } permettent tout cela, et aussi { $operations }.
print-adds-sums = + et −
print-adds-arithmetic = { sign-times } et { sign-divide }, les parenthèses, un signe moins devant, la valeur absolue
print-adds-powers = les puissances (sauf 0^0), √, la factorielle (!)
print-adds-classic = log et alog (base 10), C(n,k), P(n,k), les logarithmes et racines dont la base ou l’indice est fait de pièces et vient en premier ; ln, exp, les fonctions trigonométriques et hyperboliques et leurs réciproques (en radians) si l’argument et le résultat sont rationnels, comme cos(0)
print-adds-open = floor, ceil, sgn, toute fonction de toute valeur, et les fonctions de fonctions
print-limits = Reste toujours dans les entiers, les fractions et leurs racines carrées, et n’empile pas de fonctions à un argument : (3!)! et √√4 sont interdits.
print-limits-not-open = Cela ne vaut pas pour les { print-rules-open }.
print-signs-powers = 2^3 signifie 2{ sign-times }2{ sign-times }2, et 4! signifie 1{ sign-times }2{ sign-times }3{ sign-times }4.
print-signs-classic = C(5,2)=10 compte les façons de choisir 2 objets parmi 5, et P(5,2)=20 tient compte de l’ordre. log_2(4)=2 car 2^2=4, et alog(2)=10^2.

## A book

print-copyright = Copyright © { $year } { $owner }
print-made-with = Les casse-têtes ont été créés, classés et vérifiés avec Hiptrix.
print-contents = Sommaire
print-advice = Conseils pour résoudre
print-notes = Notes
print-chapter = Chapitre { $number }
print-numbers = Casse-têtes { $first } à { $last }
print-chapter-easy = Commence ici. Ce que tu vois d’abord est souvent juste.
print-chapter-medium = Chacun cache une idée, ou un piège.
print-chapter-hard = Ce qui semble le mieux ne mène souvent à rien. Réfléchis avant d’écrire.
print-chapter-expert = Peu de chemins gagnent, et il faut les chercher. Prends ton temps.
print-hip-advice-1 = Cherche trois pions auxquels il ne manque que le quatrième coin. Regarde ensuite si un autre pion est à un pas de cette case vide.
print-hip-advice-2 = Pour trouver un carré penché, compte le chemin d’un coin au suivant, par exemple deux à droite et un en haut. Tourne-le pour le côté suivant : un à droite et deux en bas.
print-hip-advice-3 = Avant de prendre un pion, demande-toi si un autre carré en aura besoin. Un pion isolé est dans peu de carrés : pense d’abord à lui.
print-mathrix-advice-1 = Le dernier coup est une égalité de deux pièces seulement : cherche d’abord une telle paire. Une pièce de coin est dans peu de lignes : trouve tôt son égalité.
print-mathrix-advice-2 = Quand tu pars de la fin, cocher une pièce ne gâche jamais une autre égalité. Si tu bloques, soit une égalité reste cachée, soit une autre pièce doit rester.
print-mathrix-advice-3 = Quelques astuces mènent loin : 0{ sign-times }5=0, 5^0=1, 1^5=1, 0!=1, 3!=6 et √4=2.
print-hip-list-legend = { hip-name } : chaque coup est suivi des pions qu’il prend, entre crochets.
print-mathrix-list-legend = { mathrix-name } : chaque égalité est suivie de la pièce à retirer, entre crochets.
print-blurb = { print-count }, du plus facile au plus difficile, avec les règles, des conseils et toutes les solutions.

## The Make page

maker-about = Imprime une feuille différente pour chaque élève, et les solutions. Tout se fait sur cet appareil.
maker-both = Les deux
maker-grades = Niveaux
maker-board = Plateau
maker-deal-board = Plateau de { mathrix-name }
maker-sheets = Feuilles, jusqu’à { $most }
maker-per-sheet = Casse-têtes par feuille
maker-automatic = Automatique
maker-paper = Papier
maker-letter = Lettre US
maker-title = Titre
maker-start = Créer les PDF
maker-others = Autres casse-têtes
maker-stop = Arrêter
maker-stopped = Arrêté.
maker-progress = { $found } casse-têtes créés sur { $count }
maker-ready = Les feuilles et leurs solutions sont prêtes.
maker-get-sheets = Télécharger les feuilles
maker-get-key = Télécharger les solutions
maker-link = Copier le lien de cette série
maker-sheets-file = feuilles
maker-key-file = solutions
maker-preview = La première feuille
maker-bad-number = Donne un nombre de feuilles entre 1 et { $most }.
maker-no-grade = Choisis au moins un niveau.
maker-too-few = Trop peu de casse-têtes différents d’un type ont été trouvés : { $found } sur { $count }. Choisis-en moins, un autre niveau ou un plateau plus grand.
maker-unequal = Une feuille doit avoir au moins { $count } casse-têtes, pour que chaque élève ait chaque niveau et chaque jeu.
maker-too-full = Ils ne tiennent pas sur une feuille avec leurs règles. Choisis-en moins par feuille, un plateau plus petit ou un papier plus grand.
maker-unprintable = Le titre ne peut pas être imprimé, car la police n’a pas « { $character } ».
