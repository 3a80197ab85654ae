### English, for the page, the terminal and the coach. Every other catalogue has these messages.

## The forms of $side that the messages below refer to

side =
    { $side ->
        [black] Black
       *[white] White
    }
other-side =
    { $side ->
        [black] White
       *[white] Black
    }
stone =
    { $side ->
        [black] black
       *[white] white
    }

## The game's terms

verbatim = { $text }
black = Black
white = White
player = Player { $number }
a-pass = pass
a-set-up = set-up
rule-freestyle = freestyle
rule-standard = standard
rule-renju = renju
rule-caro = caro
rule-caro-overline = caro-overline
foul-overline = overline
foul-double-four = double four
foul-double-three = double three
area-anywhere = anywhere
area-centre = in the centre
area-within = within the central { $size }x{ $size }
area-outside = outside the central { $size }x{ $size }
level-random = random
level-greedy = greedy
level-easy = easy
level-medium = medium
level-hard = hard
level-full = full
at-strength = strength { $strength }
engine-name = fivefold ({ $level })
side-wins = { side } wins
drawn = Draw
reason-five-in-a-row = five in a row
reason-forbidden-move = forbidden move
reason-full-board = full board
reason-two-passes = two passes
reason-resignation = resignation
reason-time = time
reason-agreement = agreement
count-moves =
    { $count } { $count ->
        [one] move
       *[other] moves
    }
count-steps =
    { $count } opening { $count ->
        [one] step
       *[other] steps
    }
count-offers =
    { $count } { $count ->
        [one] offer
       *[other] offers
    }
both = { $first } and { $second }

## The rules

aim = Take turns putting down stones. The first to get five in a row, across, down or diagonally, wins.
about-freestyle = In freestyle, six or more in a row win too.
about-standard = In standard gomoku only exactly five win; six do not count.
about-renju = In renju Black may not make two open threes, two fours or six in a row with one stone.
about-caro = In caro exactly five win, unless the opponent has shut both ends.
about-caro-overline = Five win unless both ends are shut, and six or more always win.
about-pro = Pro: Black starts in the centre, and must play move 3 outside the central 5x5.
about-long-pro = Long Pro: Black starts in the centre, and must play move 3 outside the central 7x7.
about-swap = Swap: one player puts down three stones, and the other takes a colour.
about-swap2 = Swap2: one player puts down three stones. The other takes a colour, or adds two stones and hands the choice back.
about-rif = RIF: after three stones the other player may swap. Black then offers two fifth moves, and White keeps one.
about-yamaguchi = Yamaguchi: the opener puts down three stones and says how many fifth moves Black must offer. The other may then swap.
about-soosorv-8 = Soosõrv-8: players may swap after moves 3 and 4. With move 4, White says how many fifth moves Black must offer, up to 8.
about-taraguchi-10 = Taraguchi-10: the first five moves stay near the centre, with a swap after each. Or Black offers ten fifth moves.

## The coach

threat-three = open three
threat-four = four
threat-open-four = open four
by-five = five in a row
by-open-four = an open four
by-double-four = double four
by-four-three = four-three
by-double-three = double three
win-now = { side } wins by { $by } at { $point }
win-later = { side } attacks at { $first } and wins by { $by } at { $point }
win-long = { side } has a forced win that starts at { $first }
win-foul = White can force Black onto the forbidden { $point }, starting at { $first }
coach-then = After this, { $win }.
coach-missed = There was a win: { $win }.
coach-hint-win = Play here: { $win }.
coach-has = Watch out for { side }'s { $threat } at { $from }-{ $to }.
coach-leaves = This leaves { side }'s { $threat } at { $from }-{ $to }.
coach-blocks = { $point } stops { side }'s { $threat } at { $from }-{ $to }.
coach-makes = { $point } makes { side }'s { $threat } at { $from }-{ $to }.
coach-allows = This allows { $point }, and with it { side }'s { $threat } at { $from }-{ $to }.
coach-quiet = { $point } makes no three or four yet, but gives { side } the best chances.
coach-lost = The game is lost against best play. { $point } holds out longest.
coach-foul = { $point } is forbidden for Black: { $foul }.
coach-better = { $point } gives { side } better chances.
coach-answer = { side } has a good answer at { $point }.
coach-turned = The game turned at move { $number }, { side }'s { $move }.
coach-never-turned = No single move turned this game.
why-wrong = { $point }: { $remark }
why-sound = { $point } was a sound move.
why-lost = The game was lost before { $point }.
lesson-line = { $number }. { $move } ({ side }): { $fault }. { $remark }
hint-is = Hint: { $steps }
fault-inaccuracy = Inaccuracy
fault-mistake = Mistake
fault-blunder = Blunder
fault-missed-win = Missed win

## What a player does

choice-black = Take Black
choice-white = Take White
choice-add = Add two stones
choice-ten = Offer ten
declare-count = Declare { $count }
did-play = { $actor } plays { $point }
did-put = { $actor } puts { side } on { $point }
did-pass = { $actor } passes
did-take = { $actor } takes { side }
did-add = { $actor } adds two stones
did-ten = { $actor } stays Black and offers ten fifth moves
did-declare =
    { $actor } declares { $count } fifth { $count ->
        [one] move
       *[other] moves
    }
did-offer = { $actor } offers { $point }
did-keep = { $actor } keeps { $point }
wish-undo = take back { $steps }
wish-redo = bring back { $steps }
wish-restart = start the game again
wish-draw = agree to a draw
wish-rematch = play again with the colours swapped
the-resignation = the resignation
the-loss-on-time = the loss on time
the-draw = the draw

## What a room answers

game-over = The game is over
off-board = That point is off the { $size } board
occupied = { $point } is occupied
forbidden = { $point } is forbidden for Black: { $foul }
against-opening = Not under the opening rule: { $cause }
wrong-area = move { $number } must be { $area }
wrong-count = the number of fifth moves must be from 1 to { $most }
offer-symmetric = that fifth move is symmetric to the offer { $point }
offered-twice = that fifth move has been offered already
not-offered = that is not one of the offered fifth moves
not-your-turn = It is not your turn
must-choose = Choose a colour first
must-declare = Declare the number of fifth moves first
no-such-choice = That choice is not open now
no-pass-here = A pass is a move only in renju
no-pass-yet = Nobody may pass in the opening or the first three moves
nothing-to-undo = There is nothing to undo
nothing-to-redo = There is nothing to redo
nobody-to-resign = Only a person can resign or offer a draw
draw-declined = The engine declines the draw
draw-accepted = The engine accepts the draw
declined = Declined
request-waits = A request is waiting for its answer
nothing-asked = Nothing has been asked
too-many-games = A series can have at most { $most } games: start a new game
not-over-yet = A rematch can begin once the game is over
nothing-to-pause = Only a game between engines can be paused
no-such-node = The tree has no such node
no-such-index =
    The file has only { $count } { $count ->
        [one] game
       *[other] games
    }
nothing-to-delete = The start cannot be deleted
line-too-long = A line can have at most { $most } steps
shifts-off-board = That would push a stone or a mark of the tree off the board
nothing-to-drill = There is nothing to train on
end-drill-first = End the drill first
engine-not-playing = The engine is not playing
no-hints = There are no hints in a game between friends
no-move-yet = There is no move to speak of yet
friend-not-here = Your friend has not come yet
study-later = You can study this game once it is over
only-watching = You are only watching
keeps-quiet = The engine keeps quiet: two friends are playing this position
no-seat = That token fits no seat
no-such-game = The server has no such game
still-in-use = Somebody is still at that game
needs-server = Games between friends need the server: run fivefold serve.
open-elsewhere = That is open in another tab, so this is a copy.
cannot-read-record = Cannot open the record: { $cause }
cannot-store = fivefold cannot store this ({ $cause }). Download it to keep it.
quota-of-rooms = The storage is at its quota of { $most } games and studies. Delete some under Open
quota-of-bytes = The storage is at its quota of { $most } GiB. Delete some games under Open
book-unreadable = The book cannot be read: { $cause }
book-added =
    The study is in the book, with { $count } new { $count ->
        [one] position
       *[other] positions
    }.
pairing = { $black } – { $white }
room-title =
    { $name } · { $rule }, { $count } { $count ->
        [one] stone
       *[other] stones
    }
room-with-result = { $title } · { $result }
untitled-study = Study
copy-of = Copy of { $name }

## Drills

drill-preparing = Solving the problem first…
drill-win = { side } to play and win.
drill-find-better = Find a better move for { side }.
drill-game-over = This game is over, so there is nothing to find.
no-proof = No proof of a forced win was found.
drill-checking = Checking…
drill-right = Right. Go on.
drill-solved = Solved.
drill-no-win = That ends the game without a win.
drill-as-played = That is the move of the game.
drill-not-enough = Not good enough.
drill-loses = That loses.
drill-unproved = No win can be proved after that.
drill-try-again = Try again.
drill-play-marked = Play the marked point.
drill-finished = The drill is over.

## The terminal

term-greeting = fivefold, { $rule } on { $size }. { $first }. { $second }.
term-you = you
term-human = human
term-opening-rule = The opening rule is { $name }.
term-opening-is = The opening is { $name }
term-type-a-move = Type a move (a column letter and a row number), or help.
term-how-to-move = Click a point, use the arrow keys and Enter, or type a move.
term-unfinished = You have an unfinished game: type resume to go back to it.
term-legend = X is Black, O is White, > the last move, * the five, ! a forbidden point, + an offer.
term-to-move = { $actor } to move{ $area }
term-to-place = { $actor } to place { side }{ $area } ({ $count } left)
term-to-choose = { $actor } to choose: { $words }
term-to-choose-again = { $actor }, now { side }, to choose: { $words }
term-to-declare = { $actor } to declare the number of fifth moves: 1 to { $most }
term-to-offer = { $actor } to offer fifth move { $number } of { $count }
term-to-keep = { $actor } to keep one of { $offers }
term-paused = Paused: type go
term-resigned = Resigned
term-agreed = Agreed
term-out-of-time = { $actor } has run out of time
term-time-left = Time left: { $first }, { $second }
term-undone = Taken back
term-redone = Played again
term-restarted = A new game
term-resumed = Resumed
term-rematch = A rematch, with the colours swapped
term-draw-offer = { $actor } offers a draw. Accept it? Type yes or no
term-new-strength = The engine now plays at strength { $strength }
term-thinking-at = thinking at depth { $depth }
term-forces-five = { side } can force five in { $count }
term-chance = Black's chance { $percent }%
term-cannot-read = Cannot read "{ $text }": type a point such as H8 or 8,8, or help
term-line-too-long = A line can have at most { $most } bytes
term-name-game = Name a game from the list that games shows
term-name-file = Name a file: { $word } game.sgf
term-name-number = Name a number: declare 3
term-saved = Saved { $name }
term-not-saved = Not saved
term-opened = Opened { $name }.
term-deleted = Deleted { $name }
term-cannot-save = Cannot save
term-cannot-open = Cannot open
term-overwrite = { $name } exists. Write over it? Type yes or no
term-file-exists = Cannot save { $name }: the file exists. Choose another name, or remove it first
term-cannot-keep = Use save, since the game cannot be kept: { $cause }
term-kept-in = The game is kept in { $name }
term-go-on = Go on with: fivefold play --resume
term-no-other-game = There is no other unfinished game
term-none-kept = No game is kept.
term-list-the-rest = fivefold play --list shows the rest.
term-back = Press Enter to go back.
help-arrows = move the cursor, play there (or click)
help-leave = leave; the game is kept
help-move = move: column and row, or row,column from 1
help-undo = take a move back, or play it again
help-hint = ask for a good move, or about your last one
help-review = go over the game, or read its rules
help-restart = begin again, or play again with colours swapped
help-resign = give up, or offer a draw
help-level = a level from 1 to 6, or a strength from 0 to 100
help-save = write SGF, or psq or RenLib for a .psq or .lib
help-open = go on from a record
help-resume = go back to the last unfinished game, or to a kept one
help-games = list the kept games, or delete one
help-pause = hold or continue a game between engines
help-colour = in an opening, take that colour (or: swap, stay)
help-add = add two stones in Swap2, or offer ten in Taraguchi-10
help-declare = set the number of fifth moves (or just N)
help-offer = offer or keep a fifth move (or just H8)
help-pass = give up your turn, in renju
help-quit = show this, or leave

## The page: its header and its board

play = Play
study = Study
new-game = New game
open = Open
share = Share
settings = Settings
close = Close
cancel = Cancel
more = More
copy = Copy
copied = Copied
stop = Stop
board-label = Board. The arrow keys move the cursor, and Enter plays.
empty-point = empty
tap-again = Tap { $point } again to play it.
mark-win = win
mark-loss = loss
legend = What the marks on the board mean
legend-asked = asked about
legend-five = five
legend-wrong = your try
legend-hint = play here
legend-better = better
legend-forbidden = forbidden
legend-offer = offered fifth move
legend-coach = the coach means these
legend-played = played in the game
legend-fault = fault
legend-book = book
legend-best = best
legend-good = alternative
legend-defence = defence
legend-next = next move
legend-last = last move

## The page: a game

you = You
named-you = { $name } (you)
not-here-yet = Not here yet
away = away
your-move = Your move ({ side })
to-move = { side } to move
engine-thinks = The engine is thinking…
thinking = Thinking…
paused = Paused
you-win = You win
you-lose = You lose
rematch = Rematch
review-game = Review the game
step-up = Next step: try strength { $strength }
step-down = A step easier: try strength { $strength }
looking-back = You are looking back at move { $number }.
back-to-game = Back to the game
how-to-play = How to play
welcome-help = Click or tap a point to play. If you are stuck, ask for a hint.
undo = Undo
redo = Redo
hint = Hint
why = How was my last move?
pass = Pass
pause = Pause
go-on = Go on
offer-draw = Offer a draw
resign = Resign
resign-question = Resign this game?
restart = Restart
go-first = Go to the start
go-previous = Previous move
go-next = Next move
go-last = Go to the end
winning-chance = Winning chance
searched = Depth { $depth } · { $nodes } nodes
task-of = { $actor } to { $task }
task-place =
    put down move { $number }, a { stone } stone, { $area }{ $count ->
        [1] .
       *[other] {" "}({ $count } to go).
    }
task-choose = choose a colour; { side } has the next move.
task-choose-or-add = choose a colour, or add two stones and let the opponent choose.
task-choose-or-ten = choose a colour, or stay Black and offer ten fifth moves.
task-declare = say how many fifth moves Black must offer.
task-offer = offer fifth move { $number } of { $count }. No two may be symmetric.
task-keep = pick the offered fifth move that stays.
declare = Declare

## The page: friends and the connection

waiting-for-friend = Waiting for your friend to join
copy-invitation = Copy the link for your friend
send-this-link = Send this link to your friend
others-can-watch = Others can watch by this link
count-watchers = { $count } watching by this link
loopback = This link works only on this machine. For others, run “fivefold serve --host 0.0.0.0” and open the page by this machine's address.
your-name = Your name
take-seat = Take the free seat
free-seat = Free the other seat
free-seat-question = Free your opponent's seat for whoever opens the link next?
seat-freed = Your seat has been freed, so you are watching.
you-ask = You have asked to { $wish }.
opponent-asks = { $name } asks to { $wish }.
wish-with-points = { $wish }: { $points }
agree = Agree
decline = Decline
withdraw = Withdraw
reconnecting = No connection. Reconnecting…
no-connection = There is no connection to the server.
move-waits = { $point } will be sent when the connection is back.
move-lost = Your move { $point } did not arrive, and the game has gone on.
game-gone = The server no longer has that game, so this is its last position.
engine-stopped = The engine has stopped: { $cause }
storage-fault = This cannot be stored: the storage is full or out of order. Download it to keep it.

## The page: a study

study-name = The study's name
tab-tree = Moves
tab-engine = Engine
tab-review = Review
tab-solve = Solve
tab-edit = Edit
comment = Write a comment
tree-label = Variations. Left and right step, up and down change the branch.
tree-start = start
promote = Make main line
delete-branch = Delete branch
click-does = What a click on the board does
tool-move = Play moves
tool-circle = Circle
tool-triangle = Triangle
tool-square = Square
tool-cross = Cross
tool-label = Label
label-text = The label's text, or else A, B, C
analyse = Analyse
engine-off = Switch the analysis on to see the best moves.
searching = searching…
origin-neighbour = From a deeper line
origin-review = From the review
origin-proof = Proved
best-moves = Best
defences = Defences
balance = Balance
balance-two = Balance 2
most-even = This makes the game most even.
nothing-threatened = Nothing is threatened, so no defence is needed.
no-defence = There is no defence.
count-defences =
    { $count } { $count ->
        [one] defence
       *[other] defences
    }; every other move loses.
search-options = Lines and time
search-lines = Lines
search-time = Time
count-lines =
    { $count } { $count ->
        [one] line
       *[other] lines
    }
time-seconds = { $count } s
time-a-move = { $count } s a move
no-limit = No limit
wins-in = wins in { $count }
loses-in = loses in { $count }
add-line = Add this line to the moves
book-on-board = Book on the board
add-to-book = Add this study
book-result =
    { $proved ->
        [true] Proved
       *[other] Claimed
    } { $result ->
        [win] win
        [loss] loss
       *[other] draw
    }
book-depth = { $chance } at depth { $depth }
review-intro = A review finds the mistakes of this game, and says why they were mistakes.
reviewing = Reviewing: { $number } of { $count } moves…
review-again = Review again
review-go-on = Go on with the review
judged-move = { $fault }: { $move }.
no-fault = The review finds no fault with { $move }.
pick-a-move = Pick a marked move to see what was wrong with it.
better-line = Better ({ $worth }):
proved-line = { $worth }, proved
replay = Retry these
prove = Find a forced win
proof-intro = The solver looks for a forced win of either side, and checks its proof.
proving = Looking for a proof…
proof-answer = { side } has a forced win. The answer is { $point }.
proof-try = { side } has a forced win. Try any move for { other-side }.
proof-step = Play the next move
main-line = main line
only-these = Only these moves
all-but-these = All but these
click-to-choose = Click points on the board to choose them.
shortest-win = Shortest win
all-wins = All winning moves
shortest-is = The shortest win is in { $count }.
shortest-found = There is a win in { $count }. A shorter one is not ruled out.
without-idle-fours = Problem books, which leave out idle fours, count { $count }.
winning-moves = Winning moves: { $points }.
moves-unsettled = Moves that are not settled: { $count }.
drills = Drill
drills-intro = Find the win yourself, against the most stubborn defence.
drill-position = This position
drill-problems = The whole file
problem-of = Problem { $number } of { $count }
drill-score = Score: { $number } of { $count } at the first try.
game-had = The game had { $point }.
drill-previous = Previous problem
drill-next = Next problem
drill-retry = Start this problem again
drill-reveal = Answer
drill-end = End drill
drill-see-score = Finish
drill-again = Drill again
erase = Remove
clear = Clear
side-to-move = Side to move
whole-tree = Turn, mirror or shift all moves
turn-left = Turn left
turn-right = Turn right
mirror-across = Mirror left and right
mirror-down = Mirror top and bottom
shift-left = Shift left
shift-right = Shift right
shift-up = Shift up
shift-down = Shift down
black-name = Black's name
white-name = White's name

## The page: preparing for a tournament

dual = Move { $number } can also be { $points }.
tab-prepare = Prepare
part-swaps = Swaps
part-games = Games
part-repertoire = Repertoire
part-file = Whole file
working-swaps = This round: { $number } of { $count }
working-tournament = Games reviewed: { $number } of { $count }
working-sheet = Diagrams: { $number } of { $count }
swaps-of-fourths = Put down the three stones of an opening, or paste its name, such as Zuisei. The table has the playable fourth moves.
swaps-of-three = From up to three stones, the table has level openings that leave few good replies.
swaps-need-renju = This opening rule is for renju. Change the study's rule under Edit.
swaps-elsewhere = The table is for another position.
fourth-move = Move 4
fifth-moves = Fifth moves
opening-stones = Stones
good-replies = Good replies
take-colour = Take
blacks-chance = Black's chance
games-need-book = The games come from a book. Import them with “fivefold book import”, and start “fivefold serve --book FILE”.
games-found = { $games }: Black won { $black }, White won { $white }, and { $draws } drawn.
a-player = Player
an-event = Event
a-move = Move
a-game = Game
either-colour = Either colour
more-filters = Event, years and shape
from-year = From year
to-year = To year
shape-anywhere = This shape, anywhere on the board
movers-score = Score
results = Results
rehearse = Drill this repertoire
rehearse-intro = The page plays the other side's moves from this study, turned at random. What you miss comes back soon, and what you know ever later.
where-games-left = Where your games left it
games-left = Games that left the repertoire: { $number } of { $count }.
left-by-you = Move { $number }: you played { $point }, and not { $points }
left-by-opponent = Move { $number }: you have no answer to { $point }
play-repertoire = Play your move for { side }.
not-in-repertoire = That is not in the repertoire.
line-ends = The line ends here.
nothing-due = Nothing more is due for now.
next-line = Next line
positions-due = { $due } due · { $new } new
repertoire-too-large = A repertoire can have at most { $most } moves
too-many-to-go-through = The page can go through at most { $most } games at once
review-all = Review all games
review-all-intro = A review of the whole file gives each player's accuracy, the worst moments and the missed wins. A sheet has each game's last position or problem as a diagram.
accuracy = Accuracy
worst-moments = Worst moments
given-away = Chance lost
a-report = Report
missed-wins = Missed wins
a-sheet = Sheet to print

## The page: dialogs

opponent-label = Opponent
against-engine = The engine
against-friend = A friend, by link
against-human = A friend at this screen
against-itself = Engine against engine
on-study-board = None: a study board
you-have = You have
strength = The engine's strength
rule = Rule
start-from = Start
empty-board = Empty board
this-position = This position
opening-rule = An opening rule
board-size = Board size
bad-size = A board has from 5 to 26 lines each way, such as 15 or 20x15.
clock = Clock
no-clock = None
own-clock = Other
minutes = Minutes
increment = Seconds added a move
seconds-a-move = Seconds a move
start = Start
open-file = Open a file
paste-moves = Paste moves
pasted-moves = Pasted moves
read-as = Read { $name } in the encoding
own-encoding = that it states or seems to have
kept = Your games and studies
none-kept = There are none yet.
on-the-board = On the board
not-downloaded = not downloaded
earlier-game = An earlier game of that series
delete = Delete
remove = Remove
delete-question = Delete “{ $title }” for good?
delete-series-question = Delete “{ $title }” and the games before it for good?
opening-file = Opening { $name }…
cannot-read-file = Cannot read { $name }.
file-too-large = { $name } has { $size }, and a file can have at most { $most }.
renju-rows = Renju books count the rows from the bottom.
count-so = Count that way
paste-help = Paste moves such as h8 i9 j10, or a whole record.
paste-too-long = That is too long.
paste-stones =
    { $count } { $count ->
        [one] stone
       *[other] stones
    }.
paste-games = The first of { $games } games has { $count } stones.
paste-check = Check the choices below, which the text leaves open.
row-one = Row 1 is
at-top = on top
at-bottom = below
games-in-file = Games in this file
search-games = Player, event, date or result
count-games =
    { $count } { $count ->
        [one] game
       *[other] games
    }
game-of = Game { $number } of { $count }
untitled-game = Untitled
position-link = A link to this position
as-problem = As a problem, with the answer hidden
room-link = A link to the whole game or study
download-record = Download the record
download-diagram = Download a diagram
cannot-draw = Cannot draw the PNG: { $cause }
leave-title = Leave without a download?
leave-kept = This study has changes that you have not downloaded. You will find it again under Open.
leave-lost = The latest changes could not be stored, and may be lost.
stay = Stay
leave = Leave
leave-saving = Download and leave
language = Language
browsers-language = As the browser
show-numbers = Numbers on the stones
rows-from-bottom = Row 1 at the bottom, as in renju books
show-threats = Show the engine's threats while I play
show-details = Show depth and nodes
show-heat = The network's heat map in a study
two-taps = On a touch screen, aim with a first tap
keys = Keys
keys-board = Go to the board, aim and play
keys-steps = Step through the moves
keys-tree = In a study: step, and change the branch
keys-undo = Undo, redo, hint
keys-branch = Make the main line, delete the branch
keys-study = Analysis on or off, list of games, tabs
keys-places = New game, open, play, study
