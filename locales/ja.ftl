### Japanese, for the page, the terminal and the coach. The translation is model-made.

## The forms of $side that the messages below refer to

side =
    { $side ->
        [black] 黒
       *[white] 白
    }
other-side =
    { $side ->
        [black] 白
       *[white] 黒
    }
stone =
    { $side ->
        [black] 黒石
       *[white] 白石
    }

## The game's terms

verbatim = { $text }
black = 黒
white = 白
player = プレイヤー{ $number }
a-pass = パス
a-set-up = 配置
rule-freestyle = フリースタイル
rule-standard = スタンダード
rule-renju = 連珠
rule-caro = カロ
rule-caro-overline = カロ（長連あり）
foul-overline = 長連
foul-double-four = 四四
foul-double-three = 三三
area-anywhere = 任意の場所
area-centre = 天元
area-within = 中央{ $size }×{ $size }の内側
area-outside = 中央{ $size }×{ $size }の外側
level-random = ランダム
level-greedy = 入門
level-easy = 初級
level-medium = 中級
level-hard = 上級
level-full = 全力
at-strength = 強さ{ $strength }
engine-name = fivefold ({ $level })
side-wins = { side }の勝ち
drawn = 引き分け
reason-five-in-a-row = 五連
reason-forbidden-move = 禁手
reason-full-board = 満局
reason-two-passes = 連続パス
reason-resignation = 投了
reason-time = 時間切れ
reason-agreement = 合意
count-moves = { $count }手
count-steps = 開局の{ $count }手順
count-offers = { $count }題
both = { $first }と{ $second }

## The rules

aim = 交互に石を置き、縦・横・斜めのいずれかに先に五つ並べた方が勝ちです。
about-freestyle = フリースタイルでは、六つ以上並べても勝ちです。
about-standard = スタンダードでは、ちょうど五つだけが勝ちで、長連は数えません。
about-renju = 連珠では、黒の三三・四四・長連は禁手です。
about-caro = カロでは、ちょうど五つで勝ちですが、両端を止められた五は無効です。
about-caro-overline = 両端を止められていない五と、六つ以上の連が勝ちです。
about-pro = Pro：黒は天元から始め、3手目は中央5×5の外に打ちます。
about-long-pro = Long Pro：黒は天元から始め、3手目は中央7×7の外に打ちます。
about-swap = Swap：一方が三つ石を置き、もう一方が色を選びます。
about-swap2 = Swap2：一方が三つ石を置き、もう一方は色を選ぶか、二つ足して選択を返します。
about-rif = RIF：3手の後に交替でき、黒が5手目を二題示して白が一つ残します。
about-yamaguchi = 山口ルール（題数指定打ち）：3手と5手目の題数を示し、相手は交替できます。
about-soosorv-8 = Soosõrv-8：3手目と4手目の後に交替できます。白は4手目で題数（8題まで）を示します。
about-taraguchi-10 = タラグチ-10：5手目までは中央付近に打ち、毎手交替できます。黒は5手目を十題示すこともできます。

## The coach

threat-three = 三
threat-four = 四
threat-open-four = 達四
by-five = 五連
by-open-four = 達四
by-double-four = 四四
by-four-three = 四三
by-double-three = 三三
win-now = { side }は{ $point }の{ $by }で勝ちます
win-later = { side }は{ $first }から攻め、{ $point }の{ $by }で勝ちます
win-long = { side }には{ $first }からの追い詰めがあります
win-foul = 白は{ $first }から、黒を{ $point }の禁手に追い込めます
coach-then = この後、{ $win }。
coach-missed = 勝ちを逃しました。{ $win }。
coach-hint-win = ここです。{ $win }。
coach-has = { $from }-{ $to }の{ side }の{ $threat }に注意。
coach-leaves = { $from }-{ $to }の{ side }の{ $threat }が止まっていません。
coach-blocks = { $point }で{ $from }-{ $to }の{ side }の{ $threat }を止めます。
coach-makes = { $point }で{ $from }-{ $to }に{ side }の{ $threat }ができます。
coach-allows = { side }に{ $point }を許し、{ $from }-{ $to }に{ $threat }ができます。
coach-quiet = { $point }はまだ三も四も作りませんが、{ side }に最も有望です。
coach-lost = 最善を尽くされると負けです。{ $point }が最も長く粘れます。
coach-foul = { $point }は黒の禁手（{ $foul }）です。
coach-better = { side }は{ $point }の方が有望でした。
coach-answer = { side }には{ $point }の好手があります。
coach-turned = 勝負の分かれ目は{ $number }手目、{ side }の{ $move }です。
coach-never-turned = 一手で決まった対局ではありません。
why-wrong = { $point }: { $remark }
why-sound = { $point }は問題のない手です。
why-lost = { $point }の前からすでに負けでした。
lesson-line = { $number }. { $move }（{ side }）：{ $fault }。{ $remark }
hint-is = ヒント：{ $steps }
fault-inaccuracy = 緩手
fault-mistake = 疑問手
fault-blunder = 悪手
fault-missed-win = 勝ち逃し

## What a player does

choice-black = 黒を持つ
choice-white = 白を持つ
choice-add = 二つ足す
choice-ten = 十題示す
declare-count = { $count }題を指定
did-play = { $actor }：{ $point }
did-put = { $actor }が{ $point }に{ stone }を置きました
did-pass = { $actor }がパスしました
did-take = { $actor }が{ side }を選びました
did-add = { $actor }が石を二つ足します
did-ten = { $actor }が黒のまま十題示します
did-declare = { $actor }が{ $count }題を指定しました
did-offer = { $actor }の提示：{ $point }
did-keep = { $actor }が{ $point }を残しました
wish-undo = { $steps }を戻す
wish-redo = { $steps }をやり直す
wish-restart = 最初からやり直す
wish-draw = 引き分けにする
wish-rematch = 色を替えて再戦する
the-resignation = 投了
the-loss-on-time = 時間切れ負け
the-draw = 引き分け

## What a room answers

game-over = 対局は終了しています
off-board = その点は{ $size }の盤の外です
occupied = { $point }には石があります
forbidden = { $point }は黒の禁手（{ $foul }）です
against-opening = 開局規定に反します：{ $cause }
wrong-area = { $number }手目は{ $area }に打ちます
wrong-count = 題数は1から{ $most }までです
offer-symmetric = その手は{ $point }と対称です
offered-twice = その手は提示済みです
not-offered = 提示された手ではありません
not-your-turn = あなたの手番ではありません
must-choose = 先に色を選んでください
must-declare = 先に題数を指定してください
no-such-choice = 今はそれを選べません
no-pass-here = パスできるのは連珠だけです
no-pass-yet = 開局中と最初の3手はパスできません
nothing-to-undo = 戻す手がありません
nothing-to-redo = やり直す手がありません
nobody-to-resign = 投了や引き分けの提案は人だけができます
draw-declined = エンジンは引き分けを断りました
draw-accepted = エンジンは引き分けを受けました
declined = 断られました
request-waits = 返答待ちの申し出があります
nothing-asked = 申し出はありません
too-many-games = 連戦は{ $most }局までです。新しい対局を始めてください
not-over-yet = 再戦は対局終了後にできます
nothing-to-pause = 一時停止できるのはエンジン同士の対局だけです
no-such-node = その局面は棋譜にありません
no-such-index = ファイルには{ $count }局しかありません
nothing-to-delete = 開始局面は削除できません
line-too-long = 一つの変化は{ $most }手までです
shifts-off-board = 石や印が盤の外に出てしまいます
nothing-to-drill = 練習できる問題がありません
end-drill-first = 先に練習を終えてください
engine-not-playing = エンジンは対局していません
no-hints = 友達との対局ではヒントは使えません
no-move-yet = まだ解説する手がありません
friend-not-here = 友達はまだ来ていません
study-later = 対局が終わってから検討できます
only-watching = 観戦中です
keeps-quiet = この局面は対局中のため、エンジンは使えません
no-seat = そのトークンに合う席はありません
no-such-game = その対局はサーバーにありません
still-in-use = その対局にはまだ誰かがいます
needs-server = 友達との対局にはサーバーが必要です：fivefold serve を実行してください。
open-elsewhere = 別のタブで開いているため、これはコピーです。
cannot-read-record = 棋譜を開けません：{ $cause }
cannot-store = 保存できません（{ $cause }）。ダウンロードして残してください。
quota-of-rooms = 保存数が上限の{ $most }件です。「開く」から削除してください
quota-of-bytes = 容量が上限の{ $most } GiBです。「開く」から削除してください
book-unreadable = 定石集を読めません：{ $cause }
book-added = 定石集に追加しました（新しい局面：{ $count }）。
pairing = { $black } – { $white }
room-title = { $name } · { $rule }、{ $count }石
room-with-result = { $title } · { $result }
untitled-study = 検討
copy-of = { $name }のコピー

## Drills

drill-preparing = 先に問題を解いています…
drill-win = { side }先で勝ってください。
drill-find-better = { side }のもっと良い手を探してください。
drill-game-over = この対局は終わっていて、解くものがありません。
no-proof = 必勝の証明は見つかりませんでした。
drill-checking = 確認中…
drill-right = 正解です。続けてください。
drill-solved = 正解！
drill-no-win = それでは勝てずに終局します。
drill-as-played = それは実戦の手です。
drill-not-enough = まだ不十分です。
drill-loses = それは負けです。
drill-unproved = その後の勝ちは証明できません。
drill-try-again = もう一度どうぞ。
drill-play-marked = 印の点に打ってください。
drill-finished = 練習は終わりです。

## The terminal

term-greeting = fivefold、{ $rule }、{ $size }。{ $first }。{ $second }。
term-you = あなた
term-human = 人間
term-opening-rule = 開局規定は{ $name }です。
term-opening-is = 珠型は{ $name }です
term-type-a-move = 着手（列の文字と行の番号）か help を入力してください。
term-how-to-move = 点をクリックするか、矢印キーとEnter、または着手の入力で打ちます。
term-unfinished = 中断した対局があります。resume で再開できます。
term-legend = Xは黒、Oは白、>は最終手、*は五連、!は禁点、+は提示です。
term-to-move = { $actor }の番{ $area }
term-to-place = { $actor }が{ stone }を置く番{ $area }（残り{ $count }）
term-to-choose = { $actor }が選ぶ番：{ $words }
term-to-choose-again = { $actor }（現在{ side }）が選ぶ番：{ $words }
term-to-declare = { $actor }が題数を指定する番：1から{ $most }
term-to-offer = { $actor }が5手目を示す番（{ $number }/{ $count }）
term-to-keep = { $actor }が一つ残す番：{ $offers }
term-paused = 一時停止中：go で再開
term-resigned = 投了しました
term-agreed = 合意しました
term-out-of-time = { $actor }は時間切れです
term-time-left = 残り時間：{ $first }、{ $second }
term-undone = 戻しました
term-redone = やり直しました
term-restarted = 新しい対局です
term-resumed = 再開しました
term-rematch = 色を替えて再戦です
term-draw-offer = { $actor }が引き分けを提案しました。yes か no を入力してください
term-new-strength = エンジンの強さは{ $strength }になりました
term-thinking-at = 思考中、深さ{ $depth }
term-forces-five = { side }はあと{ $count }手で五連
term-chance = 黒の勝率{ $percent }%
term-cannot-read = 「{ $text }」は読めません。H8 や 8,8、または help を入力してください
term-line-too-long = 一行は{ $most }バイトまでです
term-name-game = games の一覧から対局を指定してください
term-name-file = ファイルを指定してください：{ $word } game.sgf
term-name-number = 数を指定してください：declare 3
term-saved = { $name } を保存しました
term-not-saved = 保存しませんでした
term-opened = { $name } を開きました。
term-deleted = { $name } を削除しました
term-cannot-save = 保存できません
term-cannot-open = 開けません
term-overwrite = { $name } は既にあります。上書きしますか？ yes か no
term-file-exists = { $name } は既にあるため保存できません。別の名前にするか、先に削除してください
term-cannot-keep = 自動保存できないため save を使ってください：{ $cause }
term-kept-in = 対局は { $name } に保存されています
term-go-on = 再開するには：fivefold play --resume
term-no-other-game = ほかに中断した対局はありません
term-none-kept = 保存された対局はありません。
term-list-the-rest = 残りは fivefold play --list で表示できます。
term-back = Enterで戻ります。
help-arrows = カーソル移動と着手（クリックも可）
help-leave = 終了（対局は残ります）
help-move = 着手：列と行、または 行,列（1から）
help-undo = 一手戻す、やり直す
help-hint = 良い手を聞く、直前の手の評価を聞く
help-review = 対局を振り返る、ルールを読む
help-restart = 最初から、または色を替えて再戦
help-resign = 投了、引き分けの提案
help-level = レベル1〜6、または強さ0〜100
help-save = SGFで保存（.psq、.lib も可）
help-open = 棋譜から続ける
help-resume = 中断した対局や保存した対局に戻る
help-games = 保存した対局の一覧、削除
help-pause = エンジン同士の対局の停止と再開
help-colour = 開局で色を選ぶ（swap、stay も可）
help-add = Swap2で二つ足す、タラグチで十題示す
help-declare = 題数を指定（Nだけでも可）
help-offer = 5手目を示す、残す（H8だけでも可）
help-pass = パス（連珠）
help-quit = この説明、終了

## The page: its header and its board

play = 対局
study = 検討
new-game = 新規対局
open = 開く
share = 共有
settings = 設定
close = 閉じる
cancel = キャンセル
more = その他
copy = コピー
copied = コピーしました
stop = 停止
board-label = 盤。矢印キーで移動し、Enterで打ちます。
empty-point = 空点
tap-again = もう一度{ $point }をタップすると打ちます。
mark-win = 勝
mark-loss = 負
legend = 盤上の印の意味
legend-asked = 申し出の対象
legend-five = 五連
legend-wrong = 試した手
legend-hint = ここに打つ
legend-better = より良い手
legend-forbidden = 禁手
legend-offer = 提示された5手目
legend-coach = コーチの指摘
legend-played = 実戦の手
legend-fault = ミス
legend-book = 定石集
legend-best = 最善
legend-good = 他の候補
legend-defence = 防ぎ
legend-next = 次の手
legend-last = 最終手

## The page: a game

you = あなた
named-you = { $name }（あなた）
not-here-yet = 未参加
away = 離席
your-move = あなたの番（{ side }）
to-move = { side }番
engine-thinks = エンジンが考えています…
thinking = 思考中…
paused = 一時停止中
you-win = あなたの勝ち
you-lose = あなたの負け
rematch = 再戦
review-game = 振り返る
step-up = 次は強さ{ $strength }に挑戦
step-down = 少しやさしく：強さ{ $strength }で対局
looking-back = { $number }手目を見ています。
back-to-game = 対局に戻る
how-to-play = 遊び方
welcome-help = 点をクリックかタップして打ちます。迷ったらヒントをどうぞ。
undo = 戻す
redo = やり直す
hint = ヒント
why = 今の手はどうだった？
pass = パス
pause = 一時停止
go-on = 再開
offer-draw = 引き分けを提案
resign = 投了
resign-question = 投了しますか？
restart = 最初から
go-first = 最初へ
go-previous = 前の手
go-next = 次の手
go-last = 最後へ
winning-chance = 勝率
searched = 深さ{ $depth } · { $nodes }ノード
task-of = { $actor }：{ $task }
task-place =
    { $number }手目の{ stone }を{ $area }に置いてください{ $count ->
        [1] 。
       *[other] （残り{ $count }）。
    }
task-choose = 色を選んでください。次は{ side }番です。
task-choose-or-add = 色を選ぶか、二つ足して相手に選ばせてください。
task-choose-or-ten = 色を選ぶか、黒のまま十題示してください。
task-declare = 5手目の題数を指定してください。
task-offer = 5手目を示してください（{ $number }/{ $count }）。対称な手は不可です。
task-keep = 残す5手目を選んでください。
declare = 指定する

## The page: friends and the connection

waiting-for-friend = 友達の参加を待っています
copy-invitation = 招待リンクをコピー
send-this-link = このリンクを友達に送ってください
others-can-watch = このリンクで観戦できます
count-watchers = { $count }人が観戦中
loopback = このリンクはこの端末専用です。他の人と遊ぶには「fivefold serve --host 0.0.0.0」を実行し、この端末のアドレスで開いてください。
your-name = あなたの名前
take-seat = 空席に着く
free-seat = 相手の席を空ける
free-seat-question = 相手の席を、次にリンクを開く人に空けますか？
seat-freed = 席が空けられたため、観戦になります。
you-ask = 申し出中：{ $wish }
opponent-asks = { $name }の申し出：{ $wish }
wish-with-points = { $wish }: { $points }
agree = 同意する
decline = 断る
withdraw = 取り下げる
reconnecting = 接続が切れました。再接続中…
no-connection = サーバーに接続していません。
move-waits = 接続が戻り次第、{ $point }を送ります。
move-lost = { $point }は届かず、対局が進みました。
game-gone = その対局はサーバーにないため、最後の局面を表示します。
engine-stopped = エンジンが停止しました：{ $cause }
storage-fault = 保存先が満杯か故障のため保存できません。ダウンロードして残してください。

## The page: a study

study-name = 検討の名前
tab-tree = 棋譜
tab-engine = エンジン
tab-review = 振り返り
tab-solve = 解く
tab-edit = 編集
comment = コメントを書く
tree-label = 変化図。左右で移動し、上下で分岐を替えます。
tree-start = 開始
promote = 本譜にする
delete-branch = 分岐を削除
click-does = 盤をクリックしたときの動作
tool-move = 着手
tool-circle = 丸
tool-triangle = 三角
tool-square = 四角
tool-cross = バツ
tool-label = ラベル
label-text = ラベルの文字（既定はA、B、C）
analyse = 解析
engine-off = 解析をオンにすると最善手が見られます。
searching = 探索中…
origin-neighbour = より深い読みから
origin-review = 振り返りから
origin-proof = 証明済み
best-moves = 最善
defences = 防ぎ
balance = 均衡
balance-two = 2手均衡
most-even = これが最も互角になります。
nothing-threatened = 狙われている手はなく、防ぐ必要はありません。
no-defence = 防ぎはありません。
count-defences = 防ぎは{ $count }通りで、他は負けです。
search-options = 候補数と時間
search-lines = 候補数
search-time = 時間
count-lines = { $count }候補
time-seconds = { $count }秒
time-a-move = 1手{ $count }秒
no-limit = 無制限
wins-in = { $count }手で勝ち
loses-in = { $count }手で負け
add-line = この変化を棋譜に追加
book-on-board = 定石集を盤に表示
add-to-book = この検討を追加
book-result =
    { $result ->
        [win] 勝ち
        [loss] 負け
       *[other] 引き分け
    }{ $proved ->
        [true] （証明済み）
       *[other] （未証明）
    }
book-depth = { $chance }（深さ{ $depth }）
review-intro = 振り返りでは、この対局のミスとその理由がわかります。
reviewing = 振り返り中：{ $number }/{ $count }手…
review-again = もう一度振り返る
review-go-on = 振り返りを続ける
judged-move = { $fault }：{ $move }。
no-fault = { $move }に問題はありません。
pick-a-move = 印の付いた手を選ぶと理由が見られます。
better-line = 正着（{ $worth }）：
proved-line = { $worth }、証明済み
replay = 解き直す
prove = 追い詰めを探す
proof-intro = どちらかの必勝を探し、その証明を検証します。
proving = 証明を探しています…
proof-answer = { side }の必勝です。正解は{ $point }。
proof-try = { side }の必勝です。{ other-side }の手を自由に試してください。
proof-step = 次の手を打つ
main-line = 主な変化
only-these = 選んだ手だけ
all-but-these = 選んだ手以外
click-to-choose = 盤をクリックして点を選びます。
shortest-win = 最短の勝ち
all-wins = 勝ち手すべて
shortest-is = 最短は{ $count }手です。
shortest-found = { $count }手で勝ちます。より短い勝ちがないかは未確認です。
without-idle-fours = 無駄な四ノビを除く詰め連珠の数え方では{ $count }手です。
winning-moves = 勝ち手：{ $points }。
moves-unsettled = 未確定の手：{ $count }。
drills = 練習
drills-intro = 最強の防ぎを相手に、自分で勝ちを見つけましょう。
drill-position = この局面
drill-problems = ファイル全体
problem-of = 問題 { $number }/{ $count }
drill-score = 成績：{ $count }問中{ $number }問を一回で正解。
game-had = 実戦は{ $point }でした。
drill-previous = 前の問題
drill-next = 次の問題
drill-retry = この問題をやり直す
drill-reveal = 答え
drill-end = 終了
drill-see-score = 結果を見る
drill-again = もう一度
erase = 取り除く
clear = 全消去
side-to-move = 手番
whole-tree = 全体の回転・反転・移動
turn-left = 左に回転
turn-right = 右に回転
mirror-across = 左右反転
mirror-down = 上下反転
shift-left = 左へ
shift-right = 右へ
shift-up = 上へ
shift-down = 下へ
black-name = 黒の名前
white-name = 白の名前

## The page: preparing for a tournament

dual = { $number }手目は{ $points }でも勝ちます。
tab-prepare = 準備
part-swaps = 交替表
part-games = 対局
part-repertoire = 作戦
part-file = 全棋譜
working-swaps = この周：{ $number }/{ $count }
working-tournament = 振り返り済み：{ $number }/{ $count }局
working-sheet = 図：{ $number }/{ $count }
swaps-of-fourths = 珠型の3手を置くか、名前（瑞星など）を貼り付けてください。打てる4手目を表にします。
swaps-of-three = 3石までの局面から、互角で好応手の少ない序盤を表にします。
swaps-need-renju = この開局規定は連珠用です。「編集」でルールを変えてください。
swaps-elsewhere = この表は別の局面のものです。
fourth-move = 4手目
fifth-moves = 5手目
opening-stones = 序盤
good-replies = 好応手
take-colour = 持つ色
blacks-chance = 黒の勝率
games-need-book = 対局は定石集から探します。「fivefold book import」で取り込み、「fivefold serve --book FILE」で起動してください。
games-found = { $games }：黒{ $black }勝、白{ $white }勝、{ $draws }分。
a-player = 対局者
an-event = 棋戦
a-move = 手
a-game = 対局
either-colour = 黒白とも
more-filters = 棋戦・年・形
from-year = 開始年
to-year = 終了年
shape-anywhere = この形を盤上のどこでも探す
movers-score = 勝率
results = 成績
rehearse = この作戦を練習
rehearse-intro = この検討から相手の手を、向きを変えて打ちます。間違えた手はすぐに、覚えた手は間隔を空けて出題します。
where-games-left = 実戦で外れた所
games-left = { $count }局のうち{ $number }局が作戦から外れました。
left-by-you = { $number }手目：{ $points }でなく{ $point }に打ちました
left-by-opponent = { $number }手目：{ $point }への用意がありません
play-repertoire = { side }の用意した手を打ってください。
not-in-repertoire = その手は作戦にありません。
line-ends = この変化はここまでです。
nothing-due = 今は復習する局面がありません。
next-line = 次の変化
positions-due = 復習{ $due } · 未出題{ $new }
repertoire-too-large = 作戦は{ $most }手までです
too-many-to-go-through = 一度に扱えるのは{ $most }局までです
review-all = 全対局を振り返る
review-all-intro = 全棋譜を振り返ると、対局者ごとの正確度、大きな失着、勝ち逃しが分かります。印刷用紙には各局の最終局面や問題が図で載ります。
accuracy = 正確度
worst-moments = 大きな失着
given-away = 失った勝率
a-report = レポート
missed-wins = 勝ち逃し集
a-sheet = 印刷用紙

## The page: dialogs

opponent-label = 対戦相手
against-engine = エンジン
against-friend = 友達（リンクで招待）
against-human = この画面で二人
against-itself = エンジン同士
on-study-board = なし：検討盤
you-have = あなたの色
strength = エンジンの強さ
rule = ルール
start-from = 開始
empty-board = 空の盤
this-position = この局面
opening-rule = 開局規定
board-size = 盤の大きさ
bad-size = 盤は各辺5〜26路です（例：15、20x15）。
clock = 持ち時間
no-clock = なし
own-clock = その他
minutes = 分
increment = 1手ごとの加算秒
seconds-a-move = 1手の秒数
start = 開始
open-file = ファイルを開く
paste-moves = 棋譜を貼り付け
pasted-moves = 貼り付けた棋譜
read-as = { $name } の文字コード
own-encoding = 自動判定
kept = 対局と検討の一覧
none-kept = まだありません。
on-the-board = 表示中
not-downloaded = 未ダウンロード
earlier-game = この連戦の前の対局
delete = 削除
remove = 一覧から外す
delete-question = 「{ $title }」を完全に削除しますか？
delete-series-question = 「{ $title }」とそれ以前の対局を完全に削除しますか？
opening-file = { $name } を開いています…
cannot-read-file = { $name } を読めません。
file-too-large = { $name } は { $size } です。上限は { $most } です。
renju-rows = 連珠の本では行を下から数えます。
count-so = 下から数える
paste-help = h8 i9 j10 のような着手か、棋譜全体を貼り付けてください。
paste-too-long = 長すぎます。
paste-stones = { $count }石。
paste-games = { $games }局中、最初の局は{ $count }石です。
paste-check = 本文にない項目を下で確認してください。
row-one = 1行目は
at-top = 上
at-bottom = 下
games-in-file = ファイル内の対局
search-games = 対局者、大会、日付、結果
count-games = { $count }局
game-of = 対局 { $number }/{ $count }
untitled-game = 無題
position-link = この局面へのリンク
as-problem = 問題として共有（答えを隠す）
room-link = 対局・検討全体へのリンク
download-record = 棋譜をダウンロード
download-diagram = 図をダウンロード
cannot-draw = PNGを作れません：{ $cause }
leave-title = ダウンロードせずに移動しますか？
leave-kept = 未ダウンロードの変更があります。この検討は「開く」に残ります。
leave-lost = 最新の変更は保存できず、失われるおそれがあります。
stay = とどまる
leave = 移動する
leave-saving = 保存して移動
language = 言語
browsers-language = ブラウザに合わせる
show-numbers = 石に手数を表示
rows-from-bottom = 1行目を下にする（連珠の本と同じ）
show-threats = 対局中にエンジンの狙いを表示
show-details = 深さとノード数を表示
show-heat = 検討でヒートマップを表示
two-taps = タッチ操作は2回タップで打つ
keys = キー操作
keys-board = 盤へ移動、選択、着手
keys-steps = 手順を進める・戻す
keys-tree = 検討：移動と分岐の切り替え
keys-undo = 戻す、やり直す、ヒント
keys-branch = 本譜にする、分岐を削除
keys-study = 解析の切り替え、対局一覧、タブ
keys-places = 新規対局、開く、対局、検討
