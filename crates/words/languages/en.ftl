### Every word that a player or a pupil reads, in Project Fluent's syntax: https://projectfluent.org/
###
### To translate it, change the text after each =, and leave each name in braces as it is.
### Then give your file to --language. A phrase that you leave out stays in English.

## The language

# A tag such as it or pt-BR. It chooses the plurals, and the browser's dates and numbers.
language-tag = en-GB
# Readers choose the language by this name, so write it in the language itself.
language-name = English
# The signs that schools use, such as × or · and ÷ or :
sign-times = ×
sign-divide = ÷
# This is for paper, the feed and the previews of links. A browser writes dates by itself.
date = { $year }-{ $month }-{ $day }

## Games, grades and rule sets

hip-name = Hip Solitaire
mathrix-name = The Mathrix
hip-credit = { hip-name } is by Mark Thompson.
mathrix-credit = { mathrix-name } is by Clark D. Rodeffer.
grade-easy = easy
grade-medium = medium
grade-hard = hard
grade-expert = expert
# This is for a puzzle that has no grade.
grade-other = other
operations-sums = + and − only
operations-arithmetic = + − { sign-times } { sign-divide } and brackets
operations-powers = + − { sign-times } { sign-divide }, powers, √ and !
operations-classic = + − { sign-times } { sign-divide }, powers, √, ! and functions
operations-open = any function, of any number

## Every page

nav = Site
today = Today
practice = Practice
calendar = Calendar
make = Make
more = More
language = Language
feed = Feed
privacy = No account, no tracking: your progress stays in this browser.
play-on-site = Play on { $site }
close = Close
cancel = Cancel
copied = Copied.
selected = Selected, for you to copy.

## When a page cannot be shown

failure = Nothing to show
try-again = Try again
no-page = There is no page at this address.
not-released = No puzzle has been released for that day.
bad-month = Write a month as YYYY-MM.
unreachable = The site cannot be reached. Check your connection.
error-status = The site answered with error { $status }.
intercepted = What arrived is not what the site sent. The network may want you to log in.
rules-not-loaded = The rules could not be loaded. Reload the page.
rules-failed = This browser could not work that out.

## Today

todays-puzzles = Today’s puzzles
latest-puzzles = The latest puzzles
puzzles = Puzzles
for-newcomers = For newcomers
new-here = New here?
warm-up = Warm up with an easy one.
hip-easy = Easy { hip-name }
mathrix-easy = Easy Mathrix
countdown = New puzzles in { $time } (midnight, { $zone })
want-another = Want another? Practise at any grade.
board-of = The board for { $game }
solved-in = Solved in { $time }
streak-of = { $count }-day streak
invite-new = Play { $game }
invite-started = Continue { $game }
invite-solved = Revisit { $game }
finish-yesterday = Finish yesterday’s game
go-to-today = Go to today’s puzzle

## Practice and the calendar

practice-about = A new puzzle every time, made on your device.
making = Making your puzzle…
none-found = No such puzzle was found. Try again.
previous-month = Previous month
next-month = Next month
standing-new = New
standing-started = Started
standing-solved = Solved

## A puzzle's page

free-play = Free play
# This stands over the number of pieces that remain.
left = Left
moves = Moves
time = Time
# Par is the fewest moves that can win.
par = Par
par-of = par { $count }
game = Game
this-puzzle = This puzzle
# The next ten share one row of a phone, so each has room for about eight letters.
undo = Undo
redo = Redo
restart = Restart
hint-winnable = Hint
hint-where = Where?
hint-move = Move?
give-up = Give up
solution = Solution
from-end = From end
forward = Forward
go-back = Go back
go-back-about = Go back to the last position that can be won
share = Share
another = Another
permanent-link = Permanent link
board-keys = Arrow keys move, Enter chooses, Esc cancels. U undoes, R redoes, H hints.
best-time = Best time: { $time }.
fewest-left = Fewest left: { $count }.
undid = Undid { $move }.
restarted = Back at the start.
now-backward = Planning from the end.
now-forward = Playing forward.
# In the next four, $left is a phrase such as hip-left.
solved-with = Solved: { $left }.
solution-with = That is the solution: { $left }.
stuck-with = No move remains, with { $left }.
going-on-with = { $left }.
undo-or-restart = Undo or restart.
try-another-last = Try another last coin.
many-stranded =
    { $count ->
        [one] { $count } coin is stranded: no equation can take it.
       *[other] { $count } coins are stranded: no equation can take them.
    }
stranded = No equation can take { $cells } now.
press-redo = Press { redo } for the next move.

## What a screen reader says of a cell

board = Board
cell-empty = empty
cell-piece = piece
cell-coin = coin { $value }
cell-missing = missing coin { $value }
mark-chosen = chosen
mark-target = next to the chosen piece
mark-doomed = would be captured
mark-removable = can be removed
mark-removed = just removed
mark-moved = just played
mark-stranded = stranded
mark-hinted = hinted

## Hints

thinking = Thinking…
undecided = The solver could not settle this position in time. Try again with fewer pieces on the board.
impossible = This puzzle cannot be won. See how far you can get.
cannot-win = You cannot win from here.
can-win = You can still win. Ask again to see where to look.
look-at = Look at { $cells }. Ask again to see the move.
went-back =
    { $count ->
        [one] Went back { $count } move. You can win from here.
       *[other] Went back { $count } moves. You can win from here.
    }
give-up-question = Give up?
give-up-consequence = From then on, this puzzle will not count towards your streak or your records.
show-solution = Show the solution
solution-from-start = Here is a solution from the start.
solution-keeping =
    { $count ->
        [one] Here is a solution that keeps your first move.
       *[other] Here is a solution that keeps your first { $count } moves.
    }

## Lessons

how-to-play = How to play
step-of = Step { $number } of { $count }
example = An example on a small board
skip = Skip
back = Back
next = Next
play = Play
hip-lesson-step = Tap or drag a piece one step, straight or diagonally, to an empty cell. It must land on the fourth corner of a square: here only the step to the left does.
hip-lesson-capture = The piece at the corner opposite yours is captured. If you complete several squares at once, each of them captures.
hip-lesson-win = Squares can have any size and any tilt. Every step must capture. Get down to three pieces and you win.
mathrix-lesson-string = Choose a string: two or more coins side by side in a row or column. Tap its two ends, or drag along it.
mathrix-lesson-equation = Make a true equation of its coins, in order. Just tap the signs: − and = give 5 − 4 = 1. Equal coins, such as 3 = 3, need no signs.
mathrix-lesson-pairs = Pairs such as 0! = 1 and √4 = 2 work too.
mathrix-lesson-remove = Then remove any one coin of the string. Strings cannot cross a gap, so keep the coins connected. Get down to one coin and you win.
mathrix-lesson-last = Good players plan from the end, and “{ from-end }” lets you play that way. The board starts empty, and you choose the coin that will be left last.
mathrix-lesson-return = Then choose a string with just one coin missing. Its equation puts that coin back: here 3 = 3. No such move can do harm. Fill the board and you win.

## Playing Hip Solitaire

hip-goal = Step into a square to capture its far corner. Leave three pieces.
hip-prompt = Choose a piece, then the cell to step to.
hip-left =
    { $count ->
        [one] { $count } piece left
       *[other] { $count } pieces left
    }
hip-played = { $move } captures { $cells }.
hip-advice = Play { $move }.
hip-chosen = { $cell } chosen. Step to an empty cell next to it.
piece-first = Choose a piece first.
is-empty = { $cell } is empty.
is-occupied = { $cell } is occupied.
not-neighbours = { $to } is not next to { $from }: a piece steps one cell, straight or diagonally.
needs-cell-left = It captures nothing: the square { $corners } needs { $cell }, which the piece has just left.
only-a-rectangle = It captures nothing: { $corners } is not a square but a rectangle.
only-a-rhombus = It captures nothing: { $corners } is not a square but a rhombus.
missing-corner = It captures nothing: the square { $corners } has no piece on { $cell }.
no-square = It captures nothing: { $cell } forms no square with three other pieces.
illegal-move = That move cannot be played here.

## Playing The Mathrix

mathrix-goal = Turn a line of coins into an equation to remove one. Leave one coin.
mathrix-prompt = Choose the first and last coins of a string.
mathrix-left =
    { $count ->
        [one] { $count } coin left
       *[other] { $count } coins left
    }
mathrix-played = { $equation } removes { $cell }.
mathrix-advice = Play { $equation } and remove { $cell }.
you-may-use = You may use { $operations }.
plan-goal = Place the last coin, then put the others back, each by an equation. Fill the board.
plan-prompt = Choose the coin that will be left at the end.
plan-left =
    { $count ->
        [0] the board is full
        [one] { $count } coin to go
       *[other] { $count } coins to go
    }
plan-began = { $cell } is the last coin. Choose a string with one coin missing.
plan-played = { $equation } puts { $cell } back.
plan-first-advice = Choose { $cell } as the last coin.
plan-advice = Play { $equation } to put { $cell } back.
one-must-be-missing = Choose a string with exactly one coin missing: that is the one that goes back.
choose-other-end = { $cell } chosen. Now choose the other end of the string.
not-a-string = A string lies in one row or column, with no gap. Starting again from { $cell }.
make-equation = Make an equation of { $coins }. Tap the signs, and the coins fill themselves in.
equation-kept = Your equation is kept.
again-to-leave = Do that again, or press ✕, to choose another string.
is-true = True.
now-remove = Now choose the coin to remove.
now-put-back = Press { check } or Enter to put { $cell } back.

## The keypad

equation = Equation
check = Check
choose-string = Choose a string
choose-another-string = Choose another string
keypad = Keypad
coins-appear-here = The coins of your string appear here
functions = Functions
functions-about = Angles are in radians. With two coins: C(5,2), P(5,2), root(2,4), log_2(4).
key-functions = sin and other functions
key-delete = delete
key-plus = plus
key-minus = minus
key-times = times
key-divide = divided by
key-open = open bracket
key-close = close bracket
key-equals = equals
key-negative = negative
key-bar = absolute value bar
key-power = to the power
key-root = square root
key-factorial = factorial
key-comma = comma

## Why an equation is refused

write-first = Write an equation first, by tapping its signs.
too-long = That equation is too long.
other-coins = It uses { $used }, but must use { $wanted }, once each and in order from either end.
is-false = The left side is { $left } and the right side is { $right }.
is-barely-false = Both sides are { $left }, but they differ in later digits.
amount-about = about { $number }
amount-huge = more than 10^300
amount-hugely-negative = less than −10^300
amount-tiny = within 10^−300 of zero
amount-unknown = hard to estimate
cannot-decide = That is too hard to check exactly. Try a simpler equation.
true-but-irrational = It is true, but in this puzzle every step must give a fraction or the square root of one, and { $coins } has no such equation.
forbidden-brackets = A bracket, or a sign in front of a coin, is not allowed in this puzzle.
forbidden-operation = The operation in { $part } is not allowed in this puzzle.
forbidden-nesting = A function applied directly to another, as in { $part }, is not allowed in this puzzle.
forbidden-irrational = { $part }, whose argument or value is irrational, is not allowed in this puzzle.
# $why is one of the phrases that follow.
undefined = { $part } is undefined: { $why }.
undefined-division-by-zero = it divides by zero
undefined-power-of-zero = 0 has only positive powers
undefined-even-root = it is an even root of a negative number
undefined-irrational-power = a negative number has no irrational powers
undefined-logarithm = only positive numbers have logarithms
undefined-base-one = a logarithm cannot have base 1
undefined-degree-zero = a root cannot have degree 0
undefined-outside-domain = the argument is outside the function’s domain
undefined-picks-too-many = it picks more things than there are
undefined-not-whole = it takes whole numbers from 0
# In the next two, $slip is one of the phrases that follow.
at-the-start = At the start, { $slip }.
after = After “{ $before }”, { $slip }.
slip-no-equals = an equation needs an =
slip-second-equals = an equation has only one =
slip-goes-on = the equation should end
slip-no-coin = a coin is missing
slip-no-operation = two coins need an operation between them
slip-mixed-number = write + or { sign-times } between a coin and a fraction
slip-small-digits = small digits do not belong here
slip-power-of-function = write a function’s exponent after its argument, as in cos(0)^2
slip-unclosed = a bracket or bar is still open
slip-closes-nothing = a bracket closes nothing
slip-two-arguments = this function takes two arguments in brackets, with a comma between them
slip-stray-comma = a comma only separates two arguments, as in C(5,2)
slip-comparison = only = can join the two sides
slip-decimal-point = a decimal point is not allowed; to multiply, write { sign-times }
slip-joined = coins cannot be joined into a longer number such as { $text }
slip-not-a-coin = { $text } is not a coin: they run from 0 to 5
slip-unknown-word = { $text } is not a function, and variables and constants are not allowed
slip-unknown-sign = { $text } is not an operation

## The result, and the text to share

solved = Solved!
not-solved = Not this time
best = Best
hints = Hints
streak = Streak
moves-made =
    { $count ->
        [one] { $count } move
       *[other] { $count } moves
    }
hints-taken =
    { $count ->
        [0] no hints
        [one] { $count } hint
       *[other] { $count } hints
    }
later-win = This time: { $figures }. Below is your first win.
legend = { $first } first choice · { $second } second thoughts · { $hinted } hint
solved-at-best = Solved, at best in { $time }
solved-after-solution = Solved after seeing the solution
beaten = This one beat me
copy-result = Copy result
may-forget = This browser may forget your streak.
keep-copy = Keep a copy

## More to play

more-to-play = More to play
originals = The originals
originals-about = Mark Thompson’s start for { hip-name }, with 18 pieces, and Clark D. Rodeffer’s sample deal for { mathrix-name }. Both are reconstructed from their descriptions.
hip-original = Thompson’s start
mathrix-original = Rodeffer’s deal
fresh-deal = A fresh deal
fresh-deal-about = Shuffle the 24 coins of { mathrix-name } and race the clock. Every deal can be won.
shuffle = Shuffle and play
setting-up = Setting up…
own-position = Your own position
equations-may-use = Equations may use
position-or-link = Position, puzzle id or link
play-position = Play this position
hip-format = One row to a line: x for a piece, a dot for an empty cell. Up to 8 by 8.
mathrix-format = One row to a line: coins from 0 to 5, a dot for a gap. Up to 6 by 6.
# In the next two, $flaw is one of the phrases that follow.
in-row = Row { $number } ({ $text }): { $flaw }
in-line = Line { $number } ({ $text }): { $flaw }
flaw-empty = The position is empty.
flaw-too-large = The board is too large.
flaw-stray-mark = It has a mark that does not stand for a cell.
flaw-ragged = It is not in line with the other rows.
flaw-unclear = It is not clear what board this is. Give its rows alone, as described above.
already-won = This position is already won.
no-move = This position has no move.
not-an-id = This is not a puzzle id.
mistyped-id = This puzzle id is mistyped or incomplete.
newer-id = This puzzle id comes from a newer version of Hiptrix.
foreign-link = This site has no puzzle for that link. Open it, and paste its permanent link instead.

## Statistics and settings

statistics = Statistics
grade = Grade
won = Won
longest = Longest
median = Median
first-wins = First wins
wins-by-minutes = Wins by minutes taken
no-times-yet = Your times will appear here, by grade.
in-this-browser = In this browser
settings = Settings
theme = Theme
theme-system = As the system
theme-light = Light
theme-dark = Dark
colours = Colours
colours-usual = Usual
colours-distinct = No red against green
clock = Clock, while you play
clock-shown = Shown
clock-hidden = Hidden

## Keeping progress

your-progress = Your progress
may-delete = This browser may delete your progress. Safari does so after seven days without a visit. Keep a copy.
carry = Take it by link or QR code
pasted-link = A link from another browser
add = Add
file-about = A file also holds your unfinished games. A link or a file adds to what is already here.
export = Export
import = Import
erase = Erase
erase-question = Erase all progress?
erase-consequence = Your streaks, times and games on this site will be gone from this browser, unless you have exported them.
erase-everything = Erase everything
erased = Your progress has been erased.
take-records = Take your records
take-records-about = Scan the code with your other device, or copy the link. In the installed app, paste it under { more }. It also serves as a backup.
qr-code = QR code
scan-all = Scan all { $count }. This is { $number }.
previous-code = Previous code
next-code = Next code
copy-link = Copy link
add-to-site = Add to the site
add-question = Add these records?
add-consequence = This link has wins and streaks from another browser. They will be added to yours.
add-them = Add them
checking = Checking…
imported =
    { $count ->
        [one] Imported { $count } puzzle.
       *[other] Imported { $count } puzzles.
    }
nothing-changed = Nothing was changed.
erase-first = What this browser has stored cannot be read, so nothing can be added to it. Press { erase }, then import it again.
storage-full = This browser’s storage is full or turned off.
not-saving = You can play, but new progress will not be saved.
# In the next three, $problem is one of the phrases that follow.
file-refused = The file { $problem }.
link-refused = The link { $problem }.
stored-refused = Your saved progress { $problem }, and has been left untouched. You can export or erase it under { more }.
problem-empty = is empty
problem-too-large = is too large to be Hiptrix progress
problem-unreadable = could not be read
problem-unchecked = could not be checked
problem-unsaved = could not be saved in this browser
problem-newer = comes from a newer version of Hiptrix
problem-not-json = is damaged (it is not valid JSON)
problem-not-progress = is damaged, or is not Hiptrix progress
problem-no-progress = holds no progress
problem-cut-short = is damaged, or has been cut short
problem-unlisted = has a puzzle of { $date }, which this site does not list. Check your connection, and that it is for this site
problem-field = is damaged (puzzle { $id } has no valid “{ $field }”)
problem-id = is damaged (puzzle { $id } has no valid id)
problem-no-such-date = is damaged (puzzle { $id } has a date that does not exist)
problem-wrong-date = is damaged (puzzle { $id } is this site’s for { $listed }, and not for { $date })
problem-illegal-move = is damaged (puzzle { $id } has an illegal move)
problem-no-win = is damaged (puzzle { $id } is marked as won, but its moves do not win)
problem-position = is damaged (puzzle { $id } has a position that its moves do not give)

## What is read with no script: the previews of links, the feed, and pages that do not load

static-description = Two puzzles every day: { hip-name }, a game of squares, and { mathrix-name }, a game of equations.
static-hip-task = Complete squares to capture, until three pieces are left.
static-mathrix-task = Make equations to remove coins, until one is left.
static-feed-title = { $site } daily puzzles
static-board = The board, in rows from the top: { $rows }
static-loading = Loading the puzzles. If nothing appears, check your connection, and reload the page.
static-outdated = This browser is too old for the puzzles, or has WebAssembly turned off. They need at least one of these:
static-no-script = The puzzles need JavaScript. The feed does not.
static-missing = No such page
static-maybe-later = If it is a daily puzzle’s, its day may not have come yet.

## Printed pages

print-both-games = { hip-name } and { mathrix-name }
print-name = Name
print-page = page { $number }
print-page-of = Page { $number } of { $count }
print-count =
    { $count ->
        [one] { $count } puzzle
       *[other] { $count } puzzles
    }
print-days = { $first } to { $last }
print-scan = Scan a puzzle’s code to play it online.
print-rules-on-page = The rules are on page { $number }.
print-answers = Answers
print-key-title = { $title }: answers
print-many-answers = A puzzle may have many answers. Any that keeps the rules is right.
print-takes = takes { $cells }
print-hip-legend = { hip-name }: the arrow is the step, and each square takes the piece that is crossed out. Grey pieces have no part in the move.
print-mathrix-legend = { mathrix-name }: the coins go in the order of their small numbers, and the ringed one stays. Each equation is followed by the coin to remove, in brackets, and by the cells of all its coins.
print-sheet = Sheet { $number }
print-discovery-legend = ★ marks a discovery: an equation that takes some finding, and that the puzzle turns on.

## The rules on paper. Up to the rule set “sums”, they are meant for a reader of ten.

print-hip-goal = { hip-name }: leave only three pieces
print-hip-brief = { hip-name }: move a piece one step to make a square, and take away the piece at the opposite corner. Leave only three.
print-hip-rule-1 = Move a piece one step to an empty cell: up, down, sideways or diagonally.
print-hip-rule-2 = It must make a square with three other pieces. The square can be any size, and it can be tilted.
print-hip-rule-3 = Take away the piece at the opposite corner. If you made more squares, take one from each.
print-hip-rule-4 = Write down where you moved from and to. Then move again.
print-hip-method = A pencil cannot move a piece. So after each move, draw the pieces again on a spare grid, or on squared paper.
print-hip-example-1 = Here are four pieces.
print-hip-example-2 = One steps from d4 to c4.
print-hip-example-3 = That makes a tilted square, which takes b1.
print-hip-example-4 = Three are left: you have won.
print-mathrix-goal = { mathrix-name }: leave only one coin
print-mathrix-brief = { mathrix-name }: put signs between coins that touch in a line, so that what you read is true. Then cross out one of them. Leave only one.
print-mathrix-rule-1 = Pick two or more coins that touch in a line, across or down. You cannot jump a gap.
print-mathrix-rule-2 = Read them from either end, and make a true equation with one equals sign.
print-mathrix-rule-2-sums = Read them from either end. Put +, − and one = between them, so that what you read is true.
print-mathrix-rule-3 = Use each coin once, in order, and no other numbers. Do not join 1 and 2 to make 12.
print-mathrix-rule-4 = Write it down, and cross out one of those coins. That leaves a gap. Then pick again.
print-mathrix-method = Plan from the end, before you cross anything out
print-mathrix-plan-1 = Most first moves lose, so start by ticking the coin that is to stay.
print-mathrix-plan-2 = Find coins that make something true, with just one of them not yet ticked. Tick that one.
print-mathrix-plan-3 = Write it on your last empty line, and go on upwards. When all are ticked, your list wins from line 1.
print-mathrix-plan-example-1 = Tick the coin that is to stay.
print-mathrix-plan-example-2 = 2 = 2 goes on line 3.
print-mathrix-plan-example-3 = 2 + 2 = 4 goes on line 2.
print-mathrix-plan-example-4 = 4 = 4 goes on line 1.
print-mathrix-ring = A coin with a double ring can be the one to stay.
print-mathrix-example-1 = 4 = 4, so cross out one of the 4s.
print-mathrix-example-2 = 2 + 2 = 4, so cross out the other 4.
print-mathrix-example-3 = 2 = 2, so cross out one of the 2s.
print-mathrix-example-4 = One is left: you have won.
print-rules-sums = sums rules
print-rules-arithmetic = arithmetic rules
print-rules-powers = powers rules
print-rules-classic = classic rules
print-rules-open = open rules
# In the next two, $rules is one of the five phrases above, and $operations joins some of the five below.
print-allow = The { $rules } allow { $operations }.
print-allow-more = The { $rules } allow all of the above, and { $operations }.
print-adds-sums = + and −
print-adds-arithmetic = { sign-times } and { sign-divide }, brackets, a minus sign in front, absolute value
print-adds-powers = powers (but not 0^0), √, factorial (!)
print-adds-classic = log and alog (base 10), C(n,k), P(n,k), logs and roots whose base or degree is made of coins and comes first; ln, exp, trigonometric and hyperbolic functions and their inverses (in radians) where input and result are both rational, such as cos(0)
print-adds-open = floor, ceil, sgn, every function on any value, and functions of functions
print-limits = Always keep to whole numbers, fractions and their square roots, and never stack one-input functions: (3!)! and √√4 are not allowed.
print-limits-not-open = That does not hold under the { print-rules-open }.
print-signs-powers = 2^3 means 2{ sign-times }2{ sign-times }2, and 4! means 1{ sign-times }2{ sign-times }3{ sign-times }4.
print-signs-classic = C(5,2)=10 counts the ways to pick 2 things of 5, and P(5,2)=20 does so in order. log_2(4)=2 because 2^2=4, and alog(2)=10^2.

## A book

print-copyright = Copyright © { $year } { $owner }
print-made-with = The puzzles were made, graded and checked with Hiptrix.
print-contents = Contents
print-advice = Advice on solving
print-notes = Notes
print-chapter = Chapter { $number }
print-numbers = Puzzles { $first } to { $last }
print-chapter-easy = Begin here. What you notice first is often right.
print-chapter-medium = Each of these hides an idea, or a trap.
print-chapter-hard = What looks best often leads nowhere. Plan before you write.
print-chapter-expert = Few ways win, and each takes some finding. Take your time.
print-hip-advice-1 = Look for three pieces that lack only a fourth corner. Then see whether another piece is one step from that empty cell.
print-hip-advice-2 = To find a tilted square, count the way from one corner to the next, such as two to the right and one up. Turn that for the next side: one to the right and two down.
print-hip-advice-3 = Before you take a piece, ask whether a later square needs it. A piece far from the rest is in few squares, so plan for it first.
print-mathrix-advice-1 = The last move is an equation of just two coins, so look for such a pair first. A coin in a corner lies in few lines: find its equation early.
print-mathrix-advice-2 = When you plan from the end, ticking a coin never spoils another equation. If you are stuck, either an equation is still hidden, or another coin must stay.
print-mathrix-advice-3 = A few tricks go a long way: 0{ sign-times }5=0, 5^0=1, 1^5=1, 0!=1, 3!=6 and √4=2.
print-hip-list-legend = { hip-name }: each move is followed by the pieces that it takes, in brackets.
print-mathrix-list-legend = { mathrix-name }: each equation is followed by the coin to remove, in brackets.
print-blurb = { print-count }, from the easiest to the hardest, with the rules, advice on solving, and every answer.

## The Make page

maker-about = Print a different sheet for each pupil, and a key. They are made on this device.
maker-both = Both
maker-grades = Grades
maker-board = Board
maker-deal-board = Board of { mathrix-name }
maker-sheets = Sheets, up to { $most }
maker-per-sheet = Puzzles on a sheet
maker-automatic = Automatic
maker-paper = Paper
maker-letter = Letter
maker-title = Title
maker-start = Make the PDFs
maker-others = Other puzzles
maker-stop = Stop
maker-stopped = Stopped.
maker-progress = Made { $found } of { $count } puzzles
maker-ready = The sheets and their key are ready.
maker-get-sheets = Download the sheets
maker-get-key = Download the key
maker-link = Copy the link to this set
# These two name the files, so leave out any slash.
maker-sheets-file = sheets
maker-key-file = key
maker-preview = The first sheet
maker-bad-number = Give a number of sheets from 1 to { $most }.
maker-no-grade = Choose at least one grade.
maker-too-few = Too few different puzzles of one kind were found: { $found } of { $count }. Choose fewer, another grade, or a larger board.
maker-unequal = A sheet needs at least { $count } puzzles, so that every pupil has each grade and each game.
maker-too-full = They do not fit on a sheet with their rules. Choose fewer on each, a smaller board, or larger paper.
maker-unprintable = The title cannot be printed, as the font has no “{ $character }”.
