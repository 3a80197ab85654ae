### Russian, for the page, the terminal and the coach. The translation is model-made.

## The forms of $side that the messages below refer to

side =
    { $side ->
        [black] чёрные
       *[white] белые
    }
side-capital =
    { $side ->
        [black] Чёрные
       *[white] Белые
    }
side-of =
    { $side ->
        [black] чёрных
       *[white] белых
    }
other-of =
    { $side ->
        [black] белых
       *[white] чёрных
    }
stone =
    { $side ->
        [black] чёрный
       *[white] белый
    }

## The game's terms

verbatim = { $text }
black = Чёрные
white = Белые
player = Игрок { $number }
a-pass = пас
a-set-up = расстановка
rule-freestyle = фристайл
rule-standard = гомоку
rule-renju = рэндзю
rule-caro = каро
rule-caro-overline = каро с шестёркой
foul-overline = длинный ряд
foul-double-four = вилка 4×4
foul-double-three = вилка 3×3
area-anywhere = в любом месте
area-centre = в центре
area-within = в центральном квадрате { $size }×{ $size }
area-outside = вне центрального квадрата { $size }×{ $size }
level-random = наугад
level-greedy = новичок
level-easy = лёгкий
level-medium = средний
level-hard = сложный
level-full = максимум
at-strength = сила { $strength }
engine-name = fivefold ({ $level })
side-wins = Победа { side-of }
drawn = Ничья
reason-five-in-a-row = пять в ряд
reason-forbidden-move = фол
reason-full-board = доска заполнена
reason-two-passes = два паса
reason-resignation = партия сдана
reason-time = время вышло
reason-agreement = по согласию
count-moves =
    { $count } { $count ->
        [one] ход
        [few] хода
       *[other] ходов
    }
count-steps =
    { $count } { $count ->
        [one] шаг
        [few] шага
       *[other] шагов
    } дебюта
count-offers =
    { $count } { $count ->
        [one] предложение
        [few] предложения
       *[other] предложений
    }
both = { $first } и { $second }

## The rules

aim = Игроки по очереди ставят камни. Побеждает тот, кто первым построит пять в ряд: по горизонтали, вертикали или диагонали.
about-freestyle = Во фристайле ряд из шести и более камней тоже выигрывает.
about-standard = В гомоку выигрывает ровно пять камней; шесть не считаются.
about-renju = В рэндзю чёрным запрещены вилки 3×3 и 4×4 и длинный ряд.
about-caro = В каро выигрывает ровно пять камней, если ряд не закрыт с обоих концов.
about-caro-overline = Пятёрка выигрывает, если не закрыта с обоих концов, а шесть и более — всегда.
about-pro = Pro: чёрные начинают в центре, а третий ход делают вне квадрата 5×5.
about-long-pro = Long Pro: чёрные начинают в центре, а третий ход делают вне квадрата 7×7.
about-swap = Swap: один игрок ставит три камня, другой выбирает цвет.
about-swap2 = Swap2: один игрок ставит три камня. Другой выбирает цвет или добавляет два камня и отдаёт выбор.
about-rif = RIF: после трёх камней можно сменить цвет. Затем чёрные предлагают два пятых хода, а белые оставляют один.
about-yamaguchi = Ямагути: первый игрок ставит три камня и называет число пятых ходов. Соперник может сменить цвет.
about-soosorv-8 = Соосырв-8: цвет можно сменить после ходов 3 и 4. С четвёртым ходом белые называют число пятых ходов, до 8.
about-taraguchi-10 = Тарагути-10: первые пять ходов делаются у центра, после каждого можно сменить цвет. Либо чёрные предлагают десять пятых ходов.

## The coach

threat-three = открытая тройка
threat-four = четвёрка
threat-open-four = открытая четвёрка
by-five = пятёркой
by-open-four = открытой четвёркой
by-double-four = вилкой 4×4
by-four-three = вилкой 4×3
by-double-three = вилкой 3×3
win-now = { side } выигрывают { $by } на { $point }
win-later = { side } атакуют ходом { $first } и выигрывают { $by } на { $point }
win-long = у { side-of } есть форсированный выигрыш с хода { $first }
win-foul = белые, начав с { $first }, ловят чёрных на фол в { $point }
coach-then = После этого { $win }.
coach-missed = Упущен выигрыш: { $win }.
coach-hint-win = Ходите сюда: { $win }.
coach-has = Внимание: { $threat } { side-of } на { $from }-{ $to }.
coach-leaves = Остаётся { $threat } { side-of } на { $from }-{ $to }.
coach-blocks = Ходом { $point } закрывается { $threat } { side-of } на { $from }-{ $to }.
coach-makes = После { $point } у { side-of } { $threat } на { $from }-{ $to }.
coach-allows = Это допускает ход { $point }, и у { side-of } { $threat } на { $from }-{ $to }.
coach-quiet = Ход { $point } пока не строит ни тройки, ни четвёрки, но он лучший для { side-of }.
coach-lost = При точной игре соперника партия проиграна. Дольше всего держится { $point }.
coach-foul = { $point } — фол чёрных: { $foul }.
coach-better = Для { side-of } сильнее { $point }.
coach-answer = У { side-of } есть хороший ответ { $point }.
coach-turned = Перелом наступил на ходу { $number }: { $move } { side-of }.
coach-never-turned = Одного решающего хода в этой партии не было.
why-wrong = { $point }: { $remark }
why-sound = { $point } — нормальный ход.
why-lost = Партия была проиграна ещё до { $point }.
lesson-line = { $number }. { $move } ({ side }): { $fault }. { $remark }
hint-is = Подсказка: { $steps }
fault-inaccuracy = Неточность
fault-mistake = Ошибка
fault-blunder = Зевок
fault-missed-win = Упущенный выигрыш

## What a player does

choice-black = Взять чёрные
choice-white = Взять белые
choice-add = Добавить два камня
choice-ten = Предложить десять
declare-count = Объявить { $count }
did-play = { $actor }: ход { $point }
did-put = { $actor }: { stone } камень на { $point }
did-pass = { $actor }: пас
did-take = { $actor }: выбраны { side }
did-add = { $actor }: ещё два камня
did-ten = { $actor }: десять пятых ходов за чёрных
did-declare = { $actor }: пятых ходов будет { $count }
did-offer = { $actor }: предложение { $point }
did-keep = { $actor }: остаётся { $point }
wish-undo = отменить { $steps }
wish-redo = восстановить { $steps }
wish-restart = начать заново
wish-draw = согласиться на ничью
wish-rematch = сыграть ещё раз, сменив цвет
the-resignation = сдачу
the-loss-on-time = просрочку времени
the-draw = ничью

## What a room answers

game-over = Партия окончена
off-board = Этот пункт вне доски { $size }
occupied = Пункт { $point } занят
forbidden = { $point } — фол чёрных: { $foul }
against-opening = Против дебютного регламента: { $cause }
wrong-area = ход { $number } делается { $area }
wrong-count = число пятых ходов — от 1 до { $most }
offer-symmetric = этот ход симметричен предложенному { $point }
offered-twice = этот ход уже предложен
not-offered = этот ход не был предложен
not-your-turn = Сейчас не ваш ход
must-choose = Сначала выберите цвет
must-declare = Сначала назовите число пятых ходов
no-such-choice = Сейчас такого выбора нет
no-pass-here = Пасовать можно только в рэндзю
no-pass-yet = В дебюте и в первые три хода пасовать нельзя
nothing-to-undo = Отменять нечего
nothing-to-redo = Возвращать нечего
nobody-to-resign = Сдаться или предложить ничью может только человек
draw-declined = Движок отклоняет ничью
draw-accepted = Движок согласен на ничью
declined = Отклонено
request-waits = Запрос ещё ждёт ответа
nothing-asked = Запросов нет
too-many-games = Предел партий в серии — { $most }: начните новую игру
not-over-yet = Реванш возможен после окончания партии
nothing-to-pause = Пауза возможна только в партии движков
no-such-node = В дереве нет такого узла
no-such-index = Партий в файле всего { $count }
nothing-to-delete = Начало удалить нельзя
line-too-long = Предел длины варианта — { $most }
shifts-off-board = Камень или метка окажется за краем доски
nothing-to-drill = Нет задач для тренировки
end-drill-first = Сначала завершите тренировку
engine-not-playing = Движок не играет
no-hints = В партии с другом подсказок нет
no-move-yet = Разбирать пока нечего
friend-not-here = Друг ещё не пришёл
study-later = Анализ доступен после окончания партии
only-watching = Вы только наблюдаете
keeps-quiet = Движок молчит: эту позицию сейчас играют двое друзей
no-seat = Этот ключ не подходит ни к одному месту
no-such-game = На сервере нет такой партии
still-in-use = В этой партии ещё кто-то есть
needs-server = Для игры с другом нужен сервер: запустите fivefold serve.
open-elsewhere = Оригинал открыт в другой вкладке, это копия.
cannot-read-record = Не удалось открыть запись: { $cause }
cannot-store = Не удаётся сохранить ({ $cause }). Скачайте запись, чтобы не потерять её.
quota-of-rooms = Достигнут предел записей: { $most }. Удалите лишние в окне «Открыть»
quota-of-bytes = Достигнут предел в { $most } ГиБ. Удалите лишнее в окне «Открыть»
book-unreadable = Не удалось прочитать книгу: { $cause }
book-added = Анализ добавлен в книгу. Новых позиций: { $count }.
pairing = { $black } – { $white }
room-title =
    { $name } · { $rule }, { $count } { $count ->
        [one] камень
        [few] камня
       *[other] камней
    }
room-with-result = { $title } · { $result }
untitled-study = Анализ
copy-of = Копия: { $name }

## Drills

drill-preparing = Сначала решаю задачу…
drill-win = { side-capital } начинают и выигрывают.
drill-find-better = Найдите ход сильнее за { side-of }.
drill-game-over = Партия окончена, искать нечего.
no-proof = Форсированный выигрыш доказать не удалось.
drill-checking = Проверяю…
drill-right = Верно. Продолжайте.
drill-solved = Решено!
drill-no-win = Так партия кончается без победы.
drill-as-played = Так и было сыграно в партии.
drill-not-enough = Этого недостаточно.
drill-loses = Это проигрывает.
drill-unproved = После этого выигрыш не доказать.
drill-try-again = Попробуйте ещё раз.
drill-play-marked = Сыграйте в отмеченный пункт.
drill-finished = Тренировка окончена.

## The terminal

term-greeting = fivefold, { $rule }, доска { $size }. { $first }. { $second }.
term-you = вы
term-human = человек
term-opening-rule = Дебютный регламент: { $name }.
term-opening-is = Дебют: { $name }
term-type-a-move = Введите ход (букву и номер ряда) или help.
term-how-to-move = Щёлкните по пункту, выберите его стрелками и Enter или введите ход.
term-unfinished = Есть недоигранная партия: введите resume, чтобы вернуться.
term-legend = X — чёрные, O — белые, > последний ход, * пятёрка, ! фол, + предложение.
term-to-move = { $actor }: ход{ $area }
term-to-place = { $actor }: поставьте { stone } камень{ $area } (осталось { $count })
term-to-choose = { $actor }, выберите: { $words }
term-to-choose-again = { $actor } (сейчас { side }), выберите: { $words }
term-to-declare = { $actor }, назовите число пятых ходов: от 1 до { $most }
term-to-offer = { $actor }, предложите пятый ход ({ $number } из { $count })
term-to-keep = { $actor }, оставьте один из ходов: { $offers }
term-paused = Пауза: введите go
term-resigned = Партия сдана
term-agreed = Принято
term-out-of-time = { $actor }: время вышло
term-time-left = Осталось: { $first }, { $second }
term-undone = Ход отменён
term-redone = Ход возвращён
term-restarted = Новая партия
term-resumed = Партия продолжена
term-rematch = Реванш со сменой цвета
term-draw-offer = { $actor }: предложена ничья. Введите yes или no
term-new-strength = Сила движка теперь { $strength }
term-thinking-at = думает, глубина { $depth }
term-forces-five = { side-capital }: выигрыш в { $count }
term-chance = Шансы чёрных { $percent }%
term-cannot-read = Не понимаю «{ $text }»: введите пункт вроде H8 или 8,8 либо help
term-line-too-long = Предел длины строки в байтах — { $most }
term-name-game = Укажите партию из списка games
term-name-file = Укажите файл: { $word } game.sgf
term-name-number = Укажите число: declare 3
term-saved = Сохранено: { $name }
term-not-saved = Не сохранено
term-opened = Открыто: { $name }.
term-deleted = Удалено: { $name }
term-cannot-save = Не удалось сохранить
term-cannot-open = Не удалось открыть
term-overwrite = Файл { $name } существует. Заменить? Введите yes или no
term-file-exists = Файл { $name } уже есть. Выберите другое имя или удалите его
term-cannot-keep = Партия не сохраняется сама, введите save: { $cause }
term-kept-in = Партия хранится в { $name }
term-go-on = Продолжить: fivefold play --resume
term-no-other-game = Других недоигранных партий нет
term-none-kept = Сохранённых партий нет.
term-list-the-rest = Остальное покажет fivefold play --list.
term-back = Нажмите Enter, чтобы вернуться.
help-arrows = выбрать пункт и сделать ход (или щелчок)
help-leave = выйти; партия сохранится
help-move = ход: буква и ряд либо ряд,столбец с 1
help-undo = отменить ход или вернуть его
help-hint = подсказка или разбор вашего хода
help-review = разбор партии или правила
help-restart = начать заново или реванш
help-resign = сдаться или предложить ничью
help-level = уровень от 1 до 6 или сила от 0 до 100
help-save = записать SGF, а также .psq или .lib
help-open = продолжить с записи
help-resume = вернуться к недоигранной или сохранённой партии
help-games = список партий или удаление
help-pause = пауза в партии движков и продолжение
help-colour = выбрать цвет в дебюте (или swap, stay)
help-add = два камня в Swap2 или десять ходов в Тарагути
help-declare = число пятых ходов (или просто N)
help-offer = предложить или оставить пятый ход (или H8)
help-pass = пропустить ход в рэндзю
help-quit = эта справка или выход

## The page: its header and its board

play = Игра
study = Анализ
new-game = Новая игра
open = Открыть
share = Поделиться
settings = Настройки
close = Закрыть
cancel = Отмена
more = Ещё
copy = Копировать
copied = Скопировано
stop = Стоп
board-label = Доска. Стрелки двигают курсор, Enter делает ход.
empty-point = пусто
tap-again = Коснитесь { $point } ещё раз, чтобы сходить.
mark-win = выигр
mark-loss = проигр
legend = Обозначения на доске
legend-asked = в запросе
legend-five = пятёрка
legend-wrong = ваша попытка
legend-hint = ход сюда
legend-better = сильнее
legend-forbidden = фол
legend-offer = предложенный ход
legend-coach = о чём говорит тренер
legend-played = ход в партии
legend-fault = ошибка
legend-book = книга
legend-best = лучший
legend-good = другой ход
legend-defence = защита
legend-next = следующий ход
legend-last = последний ход

## The page: a game

you = Вы
named-you = { $name } (вы)
not-here-yet = Ещё не здесь
away = не в сети
your-move = Ваш ход ({ side })
to-move = Ход { side-of }
engine-thinks = Движок думает…
thinking = Думаю…
paused = Пауза
you-win = Вы победили
you-lose = Вы проиграли
rematch = Реванш
review-game = Разобрать партию
step-up = Следующая ступень: сила { $strength }
step-down = Ступенью ниже: сила { $strength }
looking-back = Вы смотрите ход { $number }.
back-to-game = Вернуться к партии
how-to-play = Как играть
welcome-help = Нажмите на пункт, чтобы сделать ход. Если трудно, возьмите подсказку.
undo = Отменить
redo = Вернуть ход
hint = Подсказка
why = Как мой последний ход?
pass = Пас
pause = Пауза
go-on = Продолжить
offer-draw = Предложить ничью
resign = Сдаться
resign-question = Сдать партию?
restart = Начать заново
go-first = В начало
go-previous = Предыдущий ход
go-next = Следующий ход
go-last = В конец
winning-chance = Шансы на победу
searched = Глубина { $depth } · узлов: { $nodes }
task-of = { $actor }: { $task }
task-place =
    поставьте { stone } камень (ход { $number }) { $area }{ $count ->
        [1] .
       *[other] , осталось { $count }.
    }
task-choose = выберите цвет; следующий ход { side-of }.
task-choose-or-add = выберите цвет или добавьте два камня и отдайте выбор.
task-choose-or-ten = выберите цвет или предложите за чёрных десять пятых ходов.
task-declare = назовите число пятых ходов чёрных.
task-offer = предложите пятый ход ({ $number } из { $count }), без симметричных.
task-keep = выберите, какой пятый ход оставить.
declare = Объявить

## The page: friends and the connection

waiting-for-friend = Ждём вашего друга
copy-invitation = Копировать ссылку для друга
send-this-link = Отправьте эту ссылку другу
others-can-watch = По этой ссылке можно наблюдать
count-watchers = Зрителей по этой ссылке: { $count }
loopback = Ссылка работает только на этом компьютере. Для других запустите «fivefold serve --host 0.0.0.0» и откройте страницу по его адресу.
your-name = Ваше имя
take-seat = Занять место
free-seat = Освободить место соперника
free-seat-question = Отдать место соперника тому, кто откроет ссылку следующим?
seat-freed = Ваше место освободили, теперь вы наблюдаете.
you-ask = Вы предложили { $wish }.
opponent-asks = { $name }: предложение { $wish }.
wish-with-points = { $wish }: { $points }
agree = Согласиться
decline = Отклонить
withdraw = Отозвать
reconnecting = Нет связи. Подключаюсь…
no-connection = Нет связи с сервером.
move-waits = Ход { $point } будет отправлен, когда появится связь.
move-lost = Ваш ход { $point } не дошёл, а положение в партии изменилось.
game-gone = Партии на сервере больше нет; это её последняя позиция.
engine-stopped = Движок остановился: { $cause }
storage-fault = Сохранить не удаётся: хранилище заполнено или неисправно. Скачайте запись.

## The page: a study

study-name = Название анализа
tab-tree = Ходы
tab-engine = Движок
tab-review = Разбор
tab-solve = Решение
tab-edit = Правка
comment = Комментарий
tree-label = Варианты. Влево и вправо — по ходам, вверх и вниз — по веткам.
tree-start = начало
promote = Сделать главным
delete-branch = Удалить ветку
click-does = Что делает щелчок по доске
tool-move = Делать ходы
tool-circle = Круг
tool-triangle = Треугольник
tool-square = Квадрат
tool-cross = Крестик
tool-label = Метка
label-text = Текст метки, иначе A, B, C
analyse = Анализ
engine-off = Включите анализ, чтобы увидеть лучшие ходы.
searching = идёт поиск…
origin-neighbour = Из более глубокого варианта
origin-review = Из разбора
origin-proof = Доказано
best-moves = Лучшие
defences = Защиты
balance = Баланс
balance-two = Баланс 2
most-even = Так позиция ближе всего к равной.
nothing-threatened = Угроз нет, защита не нужна.
no-defence = Защиты нет.
count-defences = Защит: { $count }; остальные ходы проигрывают.
search-options = Варианты и время
search-lines = Число вариантов
search-time = Время
count-lines =
    { $count } { $count ->
        [one] вариант
        [few] варианта
       *[other] вариантов
    }
time-seconds = { $count } с
time-a-move = { $count } с на ход
no-limit = Без предела
wins-in = выигрыш в { $count }
loses-in = проигрыш в { $count }
add-line = Добавить вариант в запись
book-on-board = Книга на доске
add-to-book = Добавить анализ
book-result =
    { $result ->
        [win] Выигрыш
        [loss] Проигрыш
       *[other] Ничья
    } { $proved ->
        [true] (доказано)
       *[other] (заявлено)
    }
book-depth = { $chance }, глубина { $depth }
review-intro = Разбор найдёт ошибки в партии и объяснит их.
reviewing = Разбор: { $number } из { $count }…
review-again = Разобрать заново
review-go-on = Продолжить разбор
judged-move = { $fault }: { $move }.
no-fault = К ходу { $move } замечаний нет.
pick-a-move = Выберите отмеченный ход, чтобы узнать, в чём ошибка.
better-line = Сильнее ({ $worth }):
proved-line = { $worth }, доказано
replay = Исправить
prove = Найти выигрыш
proof-intro = Решатель ищет форсированный выигрыш любой из сторон и проверяет доказательство.
proving = Ищу доказательство…
proof-answer = У { side-of } форсированный выигрыш. Решение: { $point }.
proof-try = У { side-of } форсированный выигрыш. Попробуйте любой ход за { other-of }.
proof-step = Следующий ход
main-line = главный вариант
only-these = Только эти ходы
all-but-these = Кроме этих
click-to-choose = Выберите пункты на доске.
shortest-win = Кратчайший выигрыш
all-wins = Все решения
shortest-is = Кратчайший выигрыш — в { $count }.
shortest-found = Есть выигрыш в { $count }. Более короткий не исключён.
without-idle-fours = Без пустых четвёрок, как в задачниках, — в { $count }.
winning-moves = Выигрывают: { $points }.
moves-unsettled = Ходов без вывода: { $count }.
drills = Тренировка
drills-intro = Найдите выигрыш сами против самой упорной защиты.
drill-position = Эта позиция
drill-problems = Весь файл
problem-of = Задача { $number } из { $count }
drill-score = С первой попытки: { $number } из { $count }.
game-had = В партии было { $point }.
drill-previous = Предыдущая задача
drill-next = Следующая задача
drill-retry = Начать задачу заново
drill-reveal = Ответ
drill-end = Завершить
drill-see-score = К итогам
drill-again = Ещё раз
erase = Убрать
clear = Очистить
side-to-move = Чей ход
whole-tree = Поворот, отражение и сдвиг всех ходов
turn-left = Повернуть влево
turn-right = Повернуть вправо
mirror-across = Отразить слева направо
mirror-down = Отразить сверху вниз
shift-left = Сдвинуть влево
shift-right = Сдвинуть вправо
shift-up = Сдвинуть вверх
shift-down = Сдвинуть вниз
black-name = Имя чёрных
white-name = Имя белых

## The page: preparing for a tournament

dual = На ходу { $number } выигрывает и { $points }.
tab-prepare = Дебют
part-swaps = Обмены
part-games = Партии
part-repertoire = Репертуар
part-file = Весь файл
working-swaps = В этом круге: { $number } из { $count }
working-tournament = Разобрано партий: { $number } из { $count }
working-sheet = Диаграммы: { $number } из { $count }
swaps-of-fourths = Поставьте три камня дебюта или вставьте его название, например Zuisei. В таблице — играбельные четвёртые ходы.
swaps-of-three = Из позиции до трёх камней таблица находит равные начала, где мало хороших ответов.
swaps-need-renju = Этот регламент — для рэндзю. Смените правила на вкладке «Правка».
swaps-elsewhere = Таблица относится к другой позиции.
fourth-move = Ход 4
fifth-moves = Пятые ходы
opening-stones = Камни
good-replies = Хороших ответов
take-colour = Брать
blacks-chance = Шансы чёрных
games-need-book = Партии берутся из книги. Добавьте их командой «fivefold book import» и запустите «fivefold serve --book FILE».
games-found = { $games }. Побед чёрных: { $black }, белых: { $white }, ничьих: { $draws }.
a-player = Игрок
an-event = Турнир
a-move = Ход
a-game = Партия
either-colour = Любой цвет
more-filters = Турнир, годы и рисунок
from-year = С года
to-year = По год
shape-anywhere = Этот рисунок в любом месте доски
movers-score = Очки
results = Итоги
rehearse = Тренировать репертуар
rehearse-intro = Страница играет за соперника по этому анализу в случайной симметрии. Ошибки вернутся скоро, а выученное — всё реже.
where-games-left = Где ваши партии отклонились
games-left = Отклонились от репертуара: { $number } из { $count }.
left-by-you = Ход { $number }: у вас { $point } вместо { $points }
left-by-opponent = Ход { $number }: нет ответа на { $point }
play-repertoire = Сделайте свой ход за { side-of }.
not-in-repertoire = Этого хода нет в репертуаре.
line-ends = Вариант окончен.
nothing-due = Повторять пока больше нечего.
next-line = Следующий вариант
positions-due = повторить: { $due } · новых: { $new }
repertoire-too-large = В репертуаре может быть не более { $most } ходов
too-many-to-go-through = Страница обрабатывает не более { $most } партий за раз
review-all = Разобрать все партии
review-all-intro = Разбор всего файла даёт точность игроков, худшие моменты и упущенные выигрыши. На листе — диаграммы задач или последних позиций.
accuracy = Точность
worst-moments = Худшие моменты
given-away = Потеря шансов
a-report = Отчёт
missed-wins = Задачи
a-sheet = Лист для печати

## The page: dialogs

opponent-label = Соперник
against-engine = Движок
against-friend = Друг по ссылке
against-human = Вдвоём за экраном
against-itself = Движок против движка
on-study-board = Нет: доска для анализа
you-have = Ваш цвет
strength = Сила движка
rule = Правила
start-from = Начало
empty-board = Пустая доска
this-position = Эта позиция
opening-rule = Дебютный регламент
board-size = Размер доски
bad-size = На доске от 5 до 26 линий в каждую сторону, например 15 или 20x15.
clock = Часы
no-clock = Без часов
own-clock = Другое
minutes = Минуты
increment = Добавка, секунды
seconds-a-move = Секунд на ход
start = Начать
open-file = Открыть файл
paste-moves = Вставить ходы
pasted-moves = Вставленные ходы
read-as = Кодировка файла { $name }
own-encoding = Определить автоматически
kept = Ваши партии и анализы
none-kept = Пока ничего нет.
on-the-board = На доске
not-downloaded = не скачано
earlier-game = Прошлая партия этой серии
delete = Удалить
remove = Убрать
delete-question = Удалить «{ $title }» навсегда?
delete-series-question = Удалить «{ $title }» и прошлые партии серии навсегда?
opening-file = Открываю { $name }…
cannot-read-file = Не удалось прочитать { $name }.
file-too-large = Размер { $name } — { $size }, а предел — { $most }.
renju-rows = В книгах по рэндзю ряды считают снизу.
count-so = Считать так
paste-help = Вставьте ходы вроде h8 i9 j10 или целую запись.
paste-too-long = Слишком длинный текст.
paste-stones = Камней: { $count }.
paste-games = Партий: { $games }; камней в первой: { $count }.
paste-check = Проверьте настройки ниже: в тексте их нет.
row-one = Ряд 1
at-top = сверху
at-bottom = снизу
games-in-file = Партии в файле
search-games = Игрок, турнир, дата или результат
count-games =
    { $count } { $count ->
        [one] партия
        [few] партии
       *[other] партий
    }
game-of = Партия { $number } из { $count }
untitled-game = Без названия
position-link = Ссылка на позицию
as-problem = Как задача, без ответа
room-link = Ссылка на всю партию или анализ
download-record = Скачать запись
download-diagram = Скачать диаграмму
cannot-draw = Не удалось создать PNG: { $cause }
leave-title = Уйти, не скачав запись?
leave-kept = В анализе есть нескачанные изменения. Он останется в окне «Открыть».
leave-lost = Последние изменения не сохранены и могут пропасть.
stay = Остаться
leave = Уйти
leave-saving = Скачать и уйти
language = Язык
browsers-language = Как в браузере
show-numbers = Номера на камнях
rows-from-bottom = Ряд 1 снизу, как в книгах по рэндзю
show-threats = Показывать угрозы движка в игре
show-details = Показывать глубину и узлы
show-heat = Тепловая карта сети в анализе
two-taps = На сенсорном экране ходить в два касания
keys = Клавиши
keys-board = К доске, выбор пункта, ход
keys-steps = Листать ходы
keys-tree = В анализе: ходы и ветки
keys-undo = Отменить, вернуть, подсказка
keys-branch = Сделать главным, удалить ветку
keys-study = Анализ, список партий, вкладки
keys-places = Новая игра, открыть, игра, анализ
