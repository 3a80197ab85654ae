### Czech, for the page, the terminal and the coach. The translation is model-made.

## The forms of $side that the messages below refer to

side =
    { $side ->
        [black] černý
       *[white] bílý
    }
side-capital =
    { $side ->
        [black] Černý
       *[white] Bílý
    }
side-of =
    { $side ->
        [black] černého
       *[white] bílého
    }
other-of =
    { $side ->
        [black] bílého
       *[white] černého
    }

## The game's terms

verbatim = { $text }
black = Černý
white = Bílý
player = Hráč { $number }
a-pass = pas
a-set-up = rozestavení
rule-freestyle = freestyle
rule-standard = standard
rule-renju = renju
rule-caro = caro
rule-caro-overline = caro s přesahem
foul-overline = přesah
foul-double-four = dvojitá čtyřka
foul-double-three = dvojitá trojka
area-anywhere = kamkoli
area-centre = do středu
area-within = do středového čtverce { $size }×{ $size }
area-outside = mimo středový čtverec { $size }×{ $size }
level-random = náhodný
level-greedy = začátečník
level-easy = lehký
level-medium = střední
level-hard = těžký
level-full = plná síla
at-strength = síla { $strength }
engine-name = fivefold ({ $level })
side-wins = { side-capital } vyhrál
drawn = Remíza
reason-five-in-a-row = pět v řadě
reason-forbidden-move = zakázaný tah
reason-full-board = plná deska
reason-two-passes = dva pasy
reason-resignation = vzdání
reason-time = vypršel čas
reason-agreement = dohodou
count-moves =
    { $count } { $count ->
        [one] tah
        [few] tahy
       *[other] tahů
    }
count-steps =
    { $count } { $count ->
        [one] krok
        [few] kroky
       *[other] kroků
    } zahájení
count-offers =
    { $count } { $count ->
        [one] nabídka
        [few] nabídky
       *[other] nabídek
    }
both = { $first } a { $second }

## The rules

aim = Hráči střídavě pokládají kameny. Vyhraje, kdo první spojí pět v řadě: vodorovně, svisle nebo šikmo.
about-freestyle = Ve freestylu vyhrává i šest a více kamenů v řadě.
about-standard = Ve standardním gomoku vyhrává přesně pět kamenů; šest se nepočítá.
about-renju = V renju nesmí černý zahrát dvojitou trojku, dvojitou čtyřku ani přesah.
about-caro = V caru vyhrává přesně pět kamenů, pokud je soupeř neuzavřel z obou stran.
about-caro-overline = Pět vyhrává, nejsou-li oba konce uzavřené; šest a více vyhrává vždy.
about-pro = Pro: černý začíná ve středu a třetí tah musí ležet mimo čtverec 5×5.
about-long-pro = Long Pro: černý začíná ve středu a třetí tah musí ležet mimo čtverec 7×7.
about-swap = Swap: jeden hráč položí tři kameny a druhý si vybere barvu.
about-swap2 = Swap2: jeden hráč položí tři kameny. Druhý si vybere barvu, nebo přidá dva kameny a volbu vrátí.
about-rif = RIF: po třech kamenech lze vyměnit barvy. Černý pak nabídne dva páté tahy a bílý jeden ponechá.
about-yamaguchi = Jamaguči: začínající položí tři kameny a určí počet pátých tahů. Soupeř pak může vyměnit barvy.
about-soosorv-8 = Soosõrv-8: barvy lze vyměnit po 3. a 4. tahu. Se 4. tahem bílý určí počet pátých tahů, nejvýše 8.
about-taraguchi-10 = Taraguči-10: prvních pět tahů leží u středu a po každém lze vyměnit barvy. Nebo černý nabídne deset pátých tahů.

## The coach

threat-three = otevřená trojka
threat-four = čtyřka
threat-open-four = otevřená čtyřka
by-five = pěticí
by-open-four = otevřenou čtyřkou
by-double-four = dvojitou čtyřkou
by-four-three = vidličkou 4×3
by-double-three = dvojitou trojkou
win-now = { side } vyhraje { $by } na { $point }
win-later = { side } zaútočí na { $first } a vyhraje { $by } na { $point }
win-long = { side } má vynucenou výhru od tahu { $first }
win-foul = bílý od tahu { $first } dotlačí černého na zakázané pole { $point }
coach-then = Potom { $win }.
coach-missed = Tím uniká výhra: { $win }.
coach-hint-win = Hrajte sem: { $win }.
coach-has = Pozor: { $threat } { side-of } na { $from }-{ $to }.
coach-leaves = Zůstává { $threat } { side-of } na { $from }-{ $to }.
coach-blocks = Tahem { $point } je zastavena { $threat } { side-of } na { $from }-{ $to }.
coach-makes = Tahem { $point } vznikne { $threat } { side-of } na { $from }-{ $to }.
coach-allows = To dovolí tah { $point }, kterým vznikne { $threat } { side-of } na { $from }-{ $to }.
coach-quiet = { $point } zatím netvoří trojku ani čtyřku, ale je pro { side-of } nejnadějnější.
coach-lost = Při nejlepší hře soupeře je partie prohraná. Nejdéle odolává { $point }.
coach-foul = { $point } má černý zakázáno: { $foul }.
coach-better = Pro { side-of } je lepší { $point }.
coach-answer = { side-capital } má dobrou odpověď na { $point }.
coach-turned = Partie se zlomila v { $number }. tahu, { $move } { side-of }.
coach-never-turned = Tuto partii nezlomil žádný jednotlivý tah.
why-wrong = { $point }: { $remark }
why-sound = { $point } byl správný tah.
why-lost = Partie byla prohraná už před tahem { $point }.
lesson-line = { $number }. { $move } ({ side }): { $fault }. { $remark }
hint-is = Nápověda: { $steps }
fault-inaccuracy = Nepřesnost
fault-mistake = Chyba
fault-blunder = Hrubá chyba
fault-missed-win = Promarněná výhra

## What a player does

choice-black = Vzít černé
choice-white = Vzít bílé
choice-add = Přidat dva kameny
choice-ten = Nabídnout deset
declare-count = Určit { $count }
did-play = { $actor } hraje { $point }
did-put = { $actor } pokládá { side } kámen na { $point }
did-pass = { $actor } pasuje
did-take = { $actor } hraje za { side-of }
did-add = { $actor } přidává dva kameny
did-ten = { $actor } zůstává černým a nabízí deset pátých tahů
did-declare = { $actor } určuje počet pátých tahů: { $count }
did-offer = { $actor } nabízí { $point }
did-keep = { $actor } ponechává { $point }
wish-undo = vrátit { $steps }
wish-redo = obnovit { $steps }
wish-restart = začít znovu
wish-draw = přijmout remízu
wish-rematch = hrát odvetu s výměnou barev
the-resignation = vzdání
the-loss-on-time = prohru na čas
the-draw = remízu

## What a room answers

game-over = Partie skončila
off-board = Toto pole leží mimo desku { $size }
occupied = Pole { $point } je obsazené
forbidden = { $point } má černý zakázáno: { $foul }
against-opening = Proti pravidlu zahájení: { $cause }
wrong-area = { $number }. tah patří { $area }
wrong-count = počet pátých tahů musí být od 1 do { $most }
offer-symmetric = tento tah je souměrný s nabídkou { $point }
offered-twice = tento tah už byl nabídnut
not-offered = tento tah nebyl nabídnut
not-your-turn = Nejste na tahu
must-choose = Nejdřív si vyberte barvu
must-declare = Nejdřív určete počet pátých tahů
no-such-choice = Tato volba teď není možná
no-pass-here = Pasovat lze jen v renju
no-pass-yet = V zahájení a v prvních třech tazích nelze pasovat
nothing-to-undo = Není co vrátit
nothing-to-redo = Není co obnovit
nobody-to-resign = Vzdát nebo nabídnout remízu může jen člověk
draw-declined = Počítač remízu odmítá
draw-accepted = Počítač remízu přijímá
declined = Odmítnuto
request-waits = Žádost ještě čeká na odpověď
nothing-asked = Nikdo o nic nežádal
too-many-games = Série má nejvýše { $most } partií: začněte novou hru
not-over-yet = Odveta může začít až po konci partie
nothing-to-pause = Pozastavit lze jen partii počítačů
no-such-node = Takový uzel ve stromu není
no-such-index = Počet partií v souboru je jen { $count }
nothing-to-delete = Začátek nelze smazat
line-too-long = Varianta má nejvýše { $most } kroků
shifts-off-board = Kámen nebo značka by opustily desku
nothing-to-drill = Není co procvičovat
end-drill-first = Nejdřív ukončete trénink
engine-not-playing = Počítač nehraje
no-hints = V partii s přítelem nápověda není
no-move-yet = Zatím není co rozebírat
friend-not-here = Přítel ještě nepřišel
study-later = Partii lze rozebrat, až skončí
only-watching = Jen přihlížíte
keeps-quiet = Počítač mlčí: tuto pozici právě hrají dva přátelé
no-seat = Tento klíč nepatří k žádnému místu
no-such-game = Taková partie na serveru není
still-in-use = U této partie ještě někdo je
needs-server = Hra s přítelem potřebuje server: spusťte fivefold serve.
open-elsewhere = Originál je otevřen v jiné kartě, toto je kopie.
cannot-read-record = Záznam nelze otevřít: { $cause }
cannot-store = Nelze uložit ({ $cause }). Stáhněte si záznam, ať o něj nepřijdete.
quota-of-rooms = Úložiště dosáhlo limitu { $most } záznamů. Některé smažte v okně Otevřít
quota-of-bytes = Úložiště dosáhlo limitu { $most } GiB. Něco smažte v okně Otevřít
book-unreadable = Knihovnu nelze přečíst: { $cause }
book-added = Studie je v knihovně. Nových pozic: { $count }.
pairing = { $black } – { $white }
room-title =
    { $name } · { $rule }, { $count } { $count ->
        [one] kámen
        [few] kameny
       *[other] kamenů
    }
room-with-result = { $title } · { $result }
untitled-study = Studie
copy-of = Kopie: { $name }

## Drills

drill-preparing = Nejdřív úlohu řeším…
drill-win = { side-capital } na tahu vyhraje.
drill-find-better = Najděte lepší tah za { side-of }.
drill-game-over = Partie skončila, není co hledat.
no-proof = Vynucenou výhru se nepodařilo dokázat.
drill-checking = Ověřuji…
drill-right = Správně. Pokračujte.
drill-solved = Vyřešeno!
drill-no-win = Tím partie končí bez výhry.
drill-as-played = To je tah z partie.
drill-not-enough = To nestačí.
drill-loses = To prohrává.
drill-unproved = Po tomto tahu výhru dokázat nelze.
drill-try-again = Zkuste to znovu.
drill-play-marked = Zahrajte na označené pole.
drill-finished = Trénink skončil.

## The terminal

term-greeting = fivefold, { $rule }, deska { $size }. { $first }. { $second }.
term-you = vy
term-human = člověk
term-opening-rule = Pravidlo zahájení: { $name }.
term-opening-is = Zahájení: { $name }
term-type-a-move = Napište tah (písmeno sloupce a číslo řady) nebo help.
term-how-to-move = Klikněte na pole, použijte šipky a Enter, nebo tah napište.
term-unfinished = Máte rozehranou partii: vrátíte se k ní příkazem resume.
term-legend = X je černý, O bílý, > poslední tah, * pětice, ! zakázané pole, + nabídka.
term-to-move = Na tahu: { $actor }{ $area }
term-to-place = { $actor } položí { side } kámen{ $area } (zbývá { $count })
term-to-choose = { $actor } volí: { $words }
term-to-choose-again = { $actor }, nyní { side }, volí: { $words }
term-to-declare = { $actor } určí počet pátých tahů: 1 až { $most }
term-to-offer = { $actor } nabídne pátý tah ({ $number } z { $count })
term-to-keep = { $actor } ponechá jeden z tahů { $offers }
term-paused = Pauza: napište go
term-resigned = Vzdáno
term-agreed = Dohodnuto
term-out-of-time = { $actor }: vypršel čas
term-time-left = Zbývá: { $first }, { $second }
term-undone = Vráceno
term-redone = Obnoveno
term-restarted = Nová partie
term-resumed = Pokračujeme
term-rematch = Odveta s výměnou barev
term-draw-offer = { $actor } nabízí remízu. Napište yes nebo no
term-new-strength = Počítač teď hraje silou { $strength }
term-thinking-at = přemýšlí v hloubce { $depth }
term-forces-five = { side-capital } vyhraje { $count }. tahem
term-chance = Šance černého { $percent } %
term-cannot-read = Nerozumím „{ $text }“: napište pole jako H8 či 8,8, nebo help
term-line-too-long = Řádek má nejvýše { $most } bajtů
term-name-game = Uveďte partii ze seznamu games
term-name-file = Uveďte soubor: { $word } game.sgf
term-name-number = Uveďte číslo: declare 3
term-saved = Uloženo: { $name }
term-not-saved = Neuloženo
term-opened = Otevřeno: { $name }.
term-deleted = Smazáno: { $name }
term-cannot-save = Nelze uložit
term-cannot-open = Nelze otevřít
term-overwrite = { $name } existuje. Přepsat? Napište yes nebo no
term-file-exists = Soubor { $name } už existuje. Zvolte jiný název, nebo ho nejdřív smažte
term-cannot-keep = Použijte save, partii nelze uchovat: { $cause }
term-kept-in = Partie je uložena v { $name }
term-go-on = Pokračování: fivefold play --resume
term-no-other-game = Jiná rozehraná partie není
term-none-kept = Žádná partie není uložena.
term-list-the-rest = Zbytek ukáže fivefold play --list.
term-back = Zpět klávesou Enter.
help-arrows = posunout kurzor a zahrát (nebo kliknout)
help-leave = odejít; partie zůstane uložena
help-move = tah: sloupec a řada, nebo řada,sloupec od 1
help-undo = vrátit tah, nebo ho obnovit
help-hint = poradit tah, nebo zhodnotit váš poslední
help-review = rozbor partie, nebo pravidla
help-restart = začít znovu, nebo odveta
help-resign = vzdát, nebo nabídnout remízu
help-level = úroveň 1 až 6, nebo síla 0 až 100
help-save = uložit SGF, případně .psq nebo .lib
help-open = pokračovat ze záznamu
help-resume = zpět k rozehrané nebo uložené partii
help-games = vypsat uložené partie, nebo jednu smazat
help-pause = pozastavit či spustit partii počítačů
help-colour = v zahájení vzít barvu (nebo swap, stay)
help-add = dva kameny ve Swap2, deset tahů v Taraguči
help-declare = počet pátých tahů (nebo jen N)
help-offer = nabídnout či ponechat pátý tah (nebo jen H8)
help-pass = vynechat tah v renju
help-quit = tato nápověda, nebo konec

## The page: its header and its board

play = Hra
study = Studie
new-game = Nová hra
open = Otevřít
share = Sdílet
settings = Nastavení
close = Zavřít
cancel = Zrušit
more = Více
copy = Kopírovat
copied = Zkopírováno
stop = Zastavit
board-label = Deska. Šipky posouvají kurzor, Enter hraje.
empty-point = volné
tap-again = Dalším klepnutím zahrajete { $point }.
mark-win = výhra
mark-loss = prohra
legend = Význam značek na desce
legend-asked = v žádosti
legend-five = pětice
legend-wrong = váš pokus
legend-hint = hrajte sem
legend-better = lepší
legend-forbidden = zakázáno
legend-offer = nabídnutý tah
legend-coach = o čem mluví trenér
legend-played = tah z partie
legend-fault = chyba
legend-book = knihovna
legend-best = nejlepší
legend-good = další možnost
legend-defence = obrana
legend-next = další tah
legend-last = poslední tah

## The page: a game

you = Vy
named-you = { $name } (vy)
not-here-yet = Ještě tu není
away = pryč
your-move = Jste na tahu ({ side })
to-move = { side-capital } na tahu
engine-thinks = Počítač přemýšlí…
thinking = Přemýšlím…
paused = Pozastaveno
you-win = Vyhráli jste
you-lose = Prohráli jste
rematch = Odveta
review-game = Rozebrat partii
step-up = Další stupeň: zkuste sílu { $strength }
step-down = O stupeň níž: zkuste sílu { $strength }
looking-back = Prohlížíte si { $number }. tah.
back-to-game = Zpět k partii
how-to-play = Jak se hraje
welcome-help = Táhněte kliknutím nebo klepnutím. Když nevíte, řekněte si o nápovědu.
undo = Zpět
redo = Znovu
hint = Nápověda
why = Jaký byl můj tah?
pass = Pas
pause = Pauza
go-on = Pokračovat
offer-draw = Nabídnout remízu
resign = Vzdát
resign-question = Vzdát tuto partii?
restart = Začít znovu
go-first = Na začátek
go-previous = Předchozí tah
go-next = Další tah
go-last = Na konec
winning-chance = Šance na výhru
searched = Hloubka { $depth } · uzlů: { $nodes }
task-of = { $actor }: { $task }
task-place =
    položte { $number }. tah, { side } kámen, { $area }{ $count ->
        [1] .
       *[other] {" "}(zbývá { $count }).
    }
task-choose = vyberte barvu; na tahu bude { side }.
task-choose-or-add = vyberte barvu, nebo přidejte dva kameny a nechte volit soupeře.
task-choose-or-ten = vyberte barvu, nebo jako černý nabídněte deset pátých tahů.
task-declare = určete, kolik pátých tahů černý nabídne.
task-offer = nabídněte pátý tah ({ $number } z { $count }), ne souměrný s jiným.
task-keep = vyberte pátý tah, který zůstane.
declare = Určit

## The page: friends and the connection

waiting-for-friend = Čekáme na vašeho přítele
copy-invitation = Zkopírovat odkaz pro přítele
send-this-link = Pošlete tento odkaz příteli
others-can-watch = Přes tento odkaz mohou ostatní přihlížet
count-watchers = Diváků přes tento odkaz: { $count }
loopback = Odkaz funguje jen na tomto počítači. Pro ostatní spusťte „fivefold serve --host 0.0.0.0“ a otevřete stránku přes jeho adresu.
your-name = Vaše jméno
take-seat = Obsadit volné místo
free-seat = Uvolnit místo soupeře
free-seat-question = Uvolnit místo soupeře pro dalšího, kdo otevře odkaz?
seat-freed = Vaše místo bylo uvolněno, teď přihlížíte.
you-ask = Navrhli jste { $wish }.
opponent-asks = { $name } navrhuje { $wish }.
wish-with-points = { $wish }: { $points }
agree = Souhlasím
decline = Odmítnout
withdraw = Vzít zpět
reconnecting = Bez spojení. Připojuji se…
no-connection = Chybí spojení se serverem.
move-waits = Tah { $point } se odešle po obnovení spojení.
move-lost = Váš tah { $point } nedorazil a partie mezitím pokročila.
game-gone = Partie už na serveru není; toto je její poslední pozice.
engine-stopped = Počítač se zastavil: { $cause }
storage-fault = Nelze uložit: úložiště je plné nebo nefunguje. Záznam si stáhněte.

## The page: a study

study-name = Název studie
tab-tree = Tahy
tab-engine = Počítač
tab-review = Rozbor
tab-solve = Řešení
tab-edit = Úpravy
comment = Napište komentář
tree-label = Varianty. Vlevo a vpravo po tazích, nahoru a dolů mezi větvemi.
tree-start = začátek
promote = Jako hlavní
delete-branch = Smazat větev
click-does = Co dělá kliknutí na desku
tool-move = Hrát tahy
tool-circle = Kroužek
tool-triangle = Trojúhelník
tool-square = Čtverec
tool-cross = Křížek
tool-label = Popisek
label-text = Text popisku, jinak A, B, C
analyse = Analýza
engine-off = Zapněte analýzu a uvidíte nejlepší tahy.
searching = hledám…
origin-neighbour = Z hlubší varianty
origin-review = Z rozboru
origin-proof = Dokázáno
best-moves = Nejlepší
defences = Obrany
balance = Rovnováha
balance-two = Rovnováha 2
most-even = Takto je hra nejvyrovnanější.
nothing-threatened = Nic nehrozí, obrana není třeba.
no-defence = Obrana neexistuje.
count-defences = Obran: { $count }; ostatní tahy prohrávají.
search-options = Varianty a čas
search-lines = Počet variant
search-time = Čas
count-lines =
    { $count } { $count ->
        [one] varianta
        [few] varianty
       *[other] variant
    }
time-seconds = { $count } s
time-a-move = { $count } s na tah
no-limit = Bez limitu
wins-in = výhra za { $count }
loses-in = prohra za { $count }
add-line = Přidat variantu do záznamu
book-on-board = Knihovna na desce
add-to-book = Přidat studii
book-result =
    { $result ->
        [win] Výhra
        [loss] Prohra
       *[other] Remíza
    } { $proved ->
        [true] (dokázáno)
       *[other] (tvrzeno)
    }
book-depth = { $chance } v hloubce { $depth }
review-intro = Rozbor najde chyby v partii a vysvětlí je.
reviewing = Rozbor: { $number } z { $count }…
review-again = Rozebrat znovu
review-go-on = Pokračovat v rozboru
judged-move = { $fault }: { $move }.
no-fault = Tahu { $move } není co vytknout.
pick-a-move = Vyberte označený tah a uvidíte, v čem byla chyba.
better-line = Lepší ({ $worth }):
proved-line = { $worth }, dokázáno
replay = Procvičit
prove = Najít výhru
proof-intro = Řešič hledá vynucenou výhru kterékoli strany a důkaz ověří.
proving = Hledám důkaz…
proof-answer = { side-capital } má vynucenou výhru. Řešení je { $point }.
proof-try = { side-capital } má vynucenou výhru. Zkuste jakýkoli tah za { other-of }.
proof-step = Zahrát další tah
main-line = hlavní varianta
only-these = Jen tyto tahy
all-but-these = Kromě těchto
click-to-choose = Pole vyberte kliknutím na desku.
shortest-win = Nejkratší výhra
all-wins = Všechna řešení
shortest-is = Nejkratší je výhra za { $count }.
shortest-found = Existuje výhra za { $count }. Kratší není vyloučena.
without-idle-fours = Bez zbytečných čtyřek, jako ve sbírkách úloh, za { $count }.
winning-moves = Vyhrávají: { $points }.
moves-unsettled = Nerozhodnutých tahů: { $count }.
drills = Trénink
drills-intro = Najděte výhru sami proti nejtužší obraně.
drill-position = Tato pozice
drill-problems = Celý soubor
problem-of = Úloha { $number } z { $count }
drill-score = Napoprvé: { $number } z { $count }.
game-had = V partii padlo { $point }.
drill-previous = Předchozí úloha
drill-next = Další úloha
drill-retry = Začít úlohu znovu
drill-reveal = Řešení
drill-end = Ukončit
drill-see-score = Dokončit
drill-again = Trénovat znovu
erase = Odebrat
clear = Vyčistit
side-to-move = Strana na tahu
whole-tree = Otočit, zrcadlit či posunout všechny tahy
turn-left = Otočit vlevo
turn-right = Otočit vpravo
mirror-across = Zrcadlit vodorovně
mirror-down = Zrcadlit svisle
shift-left = Posunout vlevo
shift-right = Posunout vpravo
shift-up = Posunout nahoru
shift-down = Posunout dolů
black-name = Jméno černého
white-name = Jméno bílého

## The page: preparing for a tournament

dual = V { $number }. tahu vyhrává i { $points }.
tab-prepare = Příprava
part-swaps = Výměny
part-games = Partie
part-repertoire = Repertoár
part-file = Celý soubor
working-swaps = Toto kolo: { $number } z { $count }
working-tournament = Rozebráno partií: { $number } z { $count }
working-sheet = Diagramy: { $number } z { $count }
swaps-of-fourths = Položte tři kameny zahájení, nebo vložte jeho název, např. Zuisei. Tabulka ukáže hratelné čtvrté tahy.
swaps-of-three = Z nejvýše tří kamenů tabulka najde vyrovnaná zahájení s málo dobrými odpověďmi.
swaps-need-renju = Toto pravidlo je pro renju. Změňte pravidla na kartě Úpravy.
swaps-elsewhere = Tabulka patří k jiné pozici.
fourth-move = 4. tah
fifth-moves = Páté tahy
opening-stones = Kameny
good-replies = Dobrých odpovědí
take-colour = Vzít
blacks-chance = Šance černého
games-need-book = Partie jsou v knihovně. Načtěte je příkazem „fivefold book import“ a spusťte „fivefold serve --book FILE“.
games-found = { $games }. Výher černého: { $black }, bílého: { $white }, remíz: { $draws }.
a-player = Hráč
an-event = Turnaj
a-move = Tah
a-game = Partie
either-colour = Obě barvy
more-filters = Turnaj, roky a tvar
from-year = Od roku
to-year = Do roku
shape-anywhere = Tento tvar kdekoli na desce
movers-score = Úspěšnost
results = Výsledky
rehearse = Procvičit repertoár
rehearse-intro = Stránka hraje tahy soupeře z této studie, náhodně otočené. Chyby se vrátí brzy, naučené tahy stále později.
where-games-left = Kde ho vaše partie opustily
games-left = Repertoár opustilo partií: { $number } z { $count }.
left-by-you = { $number }. tah: váš { $point } místo { $points }
left-by-opponent = { $number }. tah: chybí odpověď na { $point }
play-repertoire = Zahrajte svůj tah za { side-of }.
not-in-repertoire = Tento tah v repertoáru není.
line-ends = Varianta zde končí.
nothing-due = Teď už není co opakovat.
next-line = Další varianta
positions-due = k opakování: { $due } · nových: { $new }
repertoire-too-large = Repertoár může mít nejvýše { $most } tahů
too-many-to-go-through = Stránka zvládne najednou nejvýše { $most } partií
review-all = Rozebrat všechny partie
review-all-intro = Rozbor celého souboru ukáže přesnost hráčů, nejhorší chvíle a promarněné výhry. List k tisku má diagramy úloh nebo koncových pozic.
accuracy = Přesnost
worst-moments = Nejhorší chvíle
given-away = Ztráta šance
a-report = Zpráva
missed-wins = Úlohy
a-sheet = List k tisku

## The page: dialogs

opponent-label = Soupeř
against-engine = Počítač
against-friend = Přítel přes odkaz
against-human = Dva u jedné obrazovky
against-itself = Počítač proti sobě
on-study-board = Žádný: studijní deska
you-have = Vaše barva
strength = Síla počítače
rule = Pravidla
start-from = Začátek
empty-board = Prázdná deska
this-position = Tato pozice
opening-rule = Pravidlo zahájení
board-size = Velikost desky
bad-size = Deska má v každém směru 5 až 26 čar, například 15 nebo 20x15.
clock = Hodiny
no-clock = Žádné
own-clock = Jiné
minutes = Minuty
increment = Přídavek v sekundách
seconds-a-move = Sekund na tah
start = Začít
open-file = Otevřít soubor
paste-moves = Vložit tahy
pasted-moves = Vložené tahy
read-as = Kódování souboru { $name }
own-encoding = Rozpoznat automaticky
kept = Vaše partie a studie
none-kept = Zatím tu nic není.
on-the-board = Na desce
not-downloaded = nestaženo
earlier-game = Dřívější partie této série
delete = Smazat
remove = Odebrat
delete-question = Smazat „{ $title }“ natrvalo?
delete-series-question = Smazat „{ $title }“ i předchozí partie natrvalo?
opening-file = Otevírám { $name }…
cannot-read-file = { $name } nelze přečíst.
file-too-large = { $name } má { $size }, nejvýše lze { $most }.
renju-rows = Knihy o renju číslují řady zdola.
count-so = Číslovat tak
paste-help = Vložte tahy jako h8 i9 j10, nebo celý záznam.
paste-too-long = To je příliš dlouhé.
paste-stones = Kamenů: { $count }.
paste-games = Partií: { $games }; kamenů v první: { $count }.
paste-check = Zkontrolujte volby níže, text je neuvádí.
row-one = Řada 1 je
at-top = nahoře
at-bottom = dole
games-in-file = Partie v souboru
search-games = Hráč, turnaj, datum nebo výsledek
count-games =
    { $count } { $count ->
        [one] partie
        [few] partie
       *[other] partií
    }
game-of = Partie { $number } z { $count }
untitled-game = Bez názvu
position-link = Odkaz na tuto pozici
as-problem = Jako úloha se skrytým řešením
room-link = Odkaz na celou partii či studii
download-record = Stáhnout záznam
download-diagram = Stáhnout diagram
cannot-draw = PNG nelze vytvořit: { $cause }
leave-title = Odejít bez stažení?
leave-kept = Studie má nestažené změny. Najdete ji znovu v okně Otevřít.
leave-lost = Poslední změny se nepodařilo uložit a mohou se ztratit.
stay = Zůstat
leave = Odejít
leave-saving = Stáhnout a odejít
language = Jazyk
browsers-language = Podle prohlížeče
show-numbers = Čísla na kamenech
rows-from-bottom = Řada 1 dole jako v knihách o renju
show-threats = Ukazovat při hře hrozby počítače
show-details = Ukazovat hloubku a uzly
show-heat = Teplotní mapa sítě ve studii
two-taps = Na dotykové obrazovce hrát dvěma klepnutími
keys = Klávesy
keys-board = Na desku, výběr pole, tah
keys-steps = Procházet tahy
keys-tree = Ve studii: tahy a větve
keys-undo = Zpět, znovu, nápověda
keys-branch = Hlavní varianta, smazat větev
keys-study = Analýza, seznam partií, karty
keys-places = Nová hra, otevřít, hra, studie
