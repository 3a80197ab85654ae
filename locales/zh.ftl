### Simplified Chinese, for the page, the terminal and the coach. The translation is model-made.

## The forms of $side that the messages below refer to

side =
    { $side ->
        [black] 黑方
       *[white] 白方
    }
other-side =
    { $side ->
        [black] 白方
       *[white] 黑方
    }
stone =
    { $side ->
        [black] 黑子
       *[white] 白子
    }

## The game's terms

verbatim = { $text }
black = 黑方
white = 白方
player = 玩家{ $number }
a-pass = 停一手
a-set-up = 摆子
rule-freestyle = 无禁手
rule-standard = 标准五子棋
rule-renju = 连珠
rule-caro = Caro
rule-caro-overline = Caro（长连胜）
foul-overline = 长连
foul-double-four = 四四
foul-double-three = 三三
area-anywhere = 任意位置
area-centre = 天元
area-within = 中央{ $size }×{ $size }以内
area-outside = 中央{ $size }×{ $size }以外
level-random = 随机
level-greedy = 入门
level-easy = 简单
level-medium = 中等
level-hard = 困难
level-full = 全力
at-strength = 棋力{ $strength }
engine-name = fivefold ({ $level })
side-wins = { side }胜
drawn = 和棋
reason-five-in-a-row = 五连
reason-forbidden-move = 禁手
reason-full-board = 棋盘已满
reason-two-passes = 双方停着
reason-resignation = 认输
reason-time = 超时
reason-agreement = 双方同意
count-moves = { $count }手
count-steps = { $count }个开局步骤
count-offers = { $count }打
both = { $first }和{ $second }

## The rules

aim = 双方轮流落子，先在横、竖或斜线上连成五子者获胜。
about-freestyle = 无禁手规则下，六子或更多相连也算获胜。
about-standard = 标准规则下只有恰好五连才算胜，长连不算。
about-renju = 连珠规则下，黑方有三三、四四和长连禁手。
about-caro = Caro规则下恰好五连获胜，但两端都被堵住则不算。
about-caro-overline = 五连两端被堵则不算胜，六子或更多总是获胜。
about-pro = Pro：黑方第1手下天元，第3手须在中央5×5以外。
about-long-pro = Long Pro：黑方第1手下天元，第3手须在中央7×7以外。
about-swap = Swap：一方摆三子，另一方选择执黑或执白。
about-swap2 = Swap2：一方摆三子，另一方选色，或再摆两子让对方选。
about-rif = RIF：三手可交换，五手两打，由白方留下一个。
about-yamaguchi = 山口规则：开局方摆三子并声明五手打点数，对方可交换。
about-soosorv-8 = 索索夫-8：第3、4手后均可交换。白方下第4手时声明五手打点数，最多8个。
about-taraguchi-10 = 塔拉山口-10：前五手限于中央附近，每手后可交换；黑方也可选择五手十打。

## The coach

threat-three = 活三
threat-four = 冲四
threat-open-four = 活四
by-five = 五连
by-open-four = 活四
by-double-four = 四四
by-four-three = 四三
by-double-three = 三三
win-now = { side }在{ $point }以{ $by }取胜
win-later = { side }从{ $first }进攻，在{ $point }以{ $by }取胜
win-long = { side }从{ $first }开始有必胜
win-foul = 白方从{ $first }开始，可在{ $point }抓黑方禁手
coach-then = 此后{ $win }。
coach-missed = 错过了胜机：{ $win }。
coach-hint-win = 下在这里：{ $win }。
coach-has = 注意{ side }在{ $from }-{ $to }的{ $threat }。
coach-leaves = 这手没有挡住{ side }在{ $from }-{ $to }的{ $threat }。
coach-blocks = { $point }挡住{ side }在{ $from }-{ $to }的{ $threat }。
coach-makes = { $point }让{ side }在{ $from }-{ $to }形成{ $threat }。
coach-allows = 这让{ side }下到{ $point }，在{ $from }-{ $to }形成{ $threat }。
coach-quiet = { $point }暂不成三或四，但对{ side }最有利。
coach-lost = 对方应对正确则已必败。{ $point }能坚持最久。
coach-foul = { $point }是黑方的{ $foul }禁手。
coach-better = { $point }对{ side }更有利。
coach-answer = { side }可在{ $point }应对。
coach-turned = 转折点是第{ $number }手，{ side }的{ $move }。
coach-never-turned = 本局没有明显的转折点。
why-wrong = { $point }: { $remark }
why-sound = { $point }是一手正着。
why-lost = 在{ $point }之前就已必败。
lesson-line = { $number }. { $move }（{ side }）：{ $fault }。{ $remark }
hint-is = 提示：{ $steps }
fault-inaccuracy = 缓手
fault-mistake = 疑问手
fault-blunder = 恶手
fault-missed-win = 漏胜

## What a player does

choice-black = 执黑
choice-white = 执白
choice-add = 再摆两子
choice-ten = 五手十打
declare-count = 声明{ $count }打
did-play = { $actor }下在{ $point }
did-put = { $actor }在{ $point }摆{ stone }
did-pass = { $actor }停一手
did-take = { $actor }选择{ side }
did-add = { $actor }再摆两子
did-ten = { $actor }继续执黑，五手十打
did-declare = { $actor }声明五手{ $count }打
did-offer = { $actor }给出打点{ $point }
did-keep = { $actor }留下{ $point }
wish-undo = 撤回{ $steps }
wish-redo = 恢复{ $steps }
wish-restart = 重新开始
wish-draw = 和棋
wish-rematch = 换色再来一局
the-resignation = 认输
the-loss-on-time = 超时判负
the-draw = 和棋

## What a room answers

game-over = 对局已结束
off-board = 该点在{ $size }棋盘之外
occupied = { $point }已有棋子
forbidden = { $point }是黑方的{ $foul }禁手
against-opening = 不符合开局规则：{ $cause }
wrong-area = 第{ $number }手须下在{ $area }
wrong-count = 打点数须在1到{ $most }之间
offer-symmetric = 该打点与{ $point }对称
offered-twice = 该打点已经给出
not-offered = 这不是给出的打点
not-your-turn = 还没轮到你
must-choose = 请先选择执黑或执白
must-declare = 请先声明打点数
no-such-choice = 现在不能这样选
no-pass-here = 只有连珠可以停一手
no-pass-yet = 开局阶段和前三手不能停着
nothing-to-undo = 没有可撤回的操作
nothing-to-redo = 没有可恢复的操作
nobody-to-resign = 只有人类玩家能认输或提和
draw-declined = 引擎拒绝和棋
draw-accepted = 引擎同意和棋
declined = 已拒绝
request-waits = 有请求正在等待答复
nothing-asked = 没有待答复的请求
too-many-games = 一个系列最多{ $most }局，请开新局
not-over-yet = 对局结束后才能再来一局
nothing-to-pause = 只有引擎对局可以暂停
no-such-node = 棋谱中没有该节点
no-such-index = 文件中只有{ $count }局
nothing-to-delete = 不能删除起始局面
line-too-long = 一个变化最多{ $most }步
shifts-off-board = 这样会把棋子或标记移出棋盘
nothing-to-drill = 没有可练习的题目
end-drill-first = 请先结束练习
engine-not-playing = 引擎没有参与对局
no-hints = 好友对局中没有提示
no-move-yet = 还没有可讲解的着法
friend-not-here = 好友还没有加入
study-later = 对局结束后才能研究
only-watching = 你正在观战
keeps-quiet = 两位好友正在下这个局面，引擎不提供帮助
no-seat = 该凭证不对应任何座位
no-such-game = 服务器上没有该对局
still-in-use = 该对局中还有人
needs-server = 好友对局需要服务器：请运行 fivefold serve。
open-elsewhere = 它已在另一个标签页打开，这是副本。
cannot-read-record = 无法打开棋谱：{ $cause }
cannot-store = fivefold无法保存（{ $cause }）。请下载以免丢失。
quota-of-rooms = 已达{ $most }个对局和研究的上限。请在“打开”中删除一些
quota-of-bytes = 已达{ $most } GiB的上限。请在“打开”中删除一些
book-unreadable = 无法读取棋库：{ $cause }
book-added = 研究已加入棋库，新增{ $count }个局面。
pairing = { $black } – { $white }
room-title = { $name } · { $rule }，{ $count }子
room-with-result = { $title } · { $result }
untitled-study = 研究
copy-of = { $name }（副本）

## Drills

drill-preparing = 正在先行解题…
drill-win = { side }先胜。
drill-find-better = 为{ side }找出更好的着法。
drill-game-over = 此局已结束，没有可解的内容。
no-proof = 未能证明必胜。
drill-checking = 正在检查…
drill-right = 正确，请继续。
drill-solved = 解出来了！
drill-no-win = 这样对局结束，但没有获胜。
drill-as-played = 这正是实战的着法。
drill-not-enough = 还不够好。
drill-loses = 这样会输。
drill-unproved = 此后无法证明必胜。
drill-try-again = 再试一次。
drill-play-marked = 请下在标记处。
drill-finished = 练习结束。

## The terminal

term-greeting = fivefold，{ $rule }，{ $size }棋盘。{ $first }。{ $second }。
term-you = 你
term-human = 玩家
term-opening-rule = 开局规则：{ $name }。
term-opening-is = 开局：{ $name }
term-type-a-move = 输入着法（列字母加行号），或输入 help。
term-how-to-move = 点击交叉点、用方向键加回车，或直接输入着法。
term-unfinished = 你有未下完的对局：输入 resume 继续。
term-legend = X为黑，O为白，>最后一手，*五连，!禁手点，+打点。
term-to-move = 轮到{ $actor }{ $area }
term-to-place = { $actor }摆{ stone }{ $area }（还剩{ $count }子）
term-to-choose = { $actor }请选择：{ $words }
term-to-choose-again = { $actor }（现为{ side }）请选择：{ $words }
term-to-declare = { $actor }请声明打点数：1到{ $most }
term-to-offer = { $actor }请给出打点（{ $number }/{ $count }）
term-to-keep = { $actor }请留下其中一个：{ $offers }
term-paused = 已暂停：输入 go 继续
term-resigned = 已认输
term-agreed = 已同意
term-out-of-time = { $actor }超时
term-time-left = 剩余时间：{ $first }，{ $second }
term-undone = 已悔棋
term-redone = 已恢复
term-restarted = 新的一局
term-resumed = 已继续
term-rematch = 换色再来一局
term-draw-offer = { $actor }提和。同意吗？输入 yes 或 no
term-new-strength = 引擎棋力现为{ $strength }
term-thinking-at = 思考中，深度{ $depth }
term-forces-five = { side }{ $count }步内必成五
term-chance = 黑方胜率{ $percent }%
term-cannot-read = 无法识别“{ $text }”：请输入 H8 或 8,8 这样的坐标，或 help
term-line-too-long = 一行最多{ $most }字节
term-name-game = 请指定 games 列出的一局
term-name-file = 请指定文件：{ $word } game.sgf
term-name-number = 请给出数字：declare 3
term-saved = 已保存 { $name }
term-not-saved = 未保存
term-opened = 已打开 { $name }。
term-deleted = 已删除 { $name }
term-cannot-save = 无法保存
term-cannot-open = 无法打开
term-overwrite = { $name } 已存在。覆盖吗？输入 yes 或 no
term-file-exists = 无法保存 { $name }：文件已存在。请换个名字或先删除它
term-cannot-keep = 对局无法自动保存，请使用 save：{ $cause }
term-kept-in = 对局保存在 { $name }
term-go-on = 继续对局：fivefold play --resume
term-no-other-game = 没有其他未下完的对局
term-none-kept = 没有保存的对局。
term-list-the-rest = 其余对局请用 fivefold play --list 查看。
term-back = 按回车返回。
help-arrows = 移动光标并落子（也可点击）
help-leave = 退出，对局会保留
help-move = 落子：列和行，或 行,列（从1起）
help-undo = 悔棋，或恢复
help-hint = 请求提示，或点评你的上一手
help-review = 复盘，或查看规则
help-restart = 重新开始，或换色再下
help-resign = 认输，或提和
help-level = 等级1到6，或棋力0到100
help-save = 保存为SGF；.psq、.lib 则为psq、RenLib
help-open = 从棋谱继续
help-resume = 回到未下完或已保存的对局
help-games = 列出或删除已保存的对局
help-pause = 暂停或继续引擎对局
help-colour = 开局时选色（或 swap、stay）
help-add = Swap2再摆两子，或塔拉山口十打
help-declare = 声明打点数（或直接输入N）
help-offer = 给出或留下打点（或直接输入H8）
help-pass = 停一手（连珠）
help-quit = 显示帮助，或退出

## The page: its header and its board

play = 对弈
study = 研究
new-game = 新对局
open = 打开
share = 分享
settings = 设置
close = 关闭
cancel = 取消
more = 更多
copy = 复制
copied = 已复制
stop = 停止
board-label = 棋盘。方向键移动光标，回车落子。
empty-point = 空
tap-again = 再点一次{ $point }落子。
mark-win = 胜
mark-loss = 负
legend = 棋盘标记说明
legend-asked = 请求涉及
legend-five = 五连
legend-wrong = 你的尝试
legend-hint = 下这里
legend-better = 更好
legend-forbidden = 禁手
legend-offer = 五手打点
legend-coach = 教练所指
legend-played = 实战着法
legend-fault = 失误
legend-book = 棋库
legend-best = 最佳
legend-good = 其他候选
legend-defence = 防点
legend-next = 下一手
legend-last = 最后一手

## The page: a game

you = 你
named-you = { $name }（你）
not-here-yet = 尚未加入
away = 离开
your-move = 轮到你（{ side }）
to-move = 轮到{ side }
engine-thinks = 引擎思考中…
thinking = 思考中…
paused = 已暂停
you-win = 你赢了
you-lose = 你输了
rematch = 再来一局
review-game = 复盘
step-up = 更上一层：挑战棋力{ $strength }
step-down = 降低一档：试试棋力{ $strength }
looking-back = 正在回看第{ $number }手。
back-to-game = 回到对局
how-to-play = 玩法
welcome-help = 点击交叉点落子。没有头绪时可以请求提示。
undo = 悔棋
redo = 恢复
hint = 提示
why = 我上一手怎么样？
pass = 停一手
pause = 暂停
go-on = 继续
offer-draw = 提和
resign = 认输
resign-question = 确定认输吗？
restart = 重新开始
go-first = 回到开始
go-previous = 上一手
go-next = 下一手
go-last = 到最后
winning-chance = 胜率
searched = 深度{ $depth } · { $nodes }节点
task-of = { $actor }：{ $task }
task-place =
    请在{ $area }摆第{ $number }手{ stone }{ $count ->
        [1] 。
       *[other] （还剩{ $count }子）。
    }
task-choose = 请选色，下一手轮到{ side }。
task-choose-or-add = 请选色，或再摆两子让对方选。
task-choose-or-ten = 请选色，或继续执黑并五手十打。
task-declare = 请声明黑方五手的打点数。
task-offer = 请给出打点（{ $number }/{ $count }），不可对称。
task-keep = 请选择要留下的打点。
declare = 声明

## The page: friends and the connection

waiting-for-friend = 等待好友加入
copy-invitation = 复制邀请链接
send-this-link = 把这个链接发给好友
others-can-watch = 其他人可通过此链接观战
count-watchers = { $count }人正在观战
loopback = 此链接仅限本机。要让别人加入，请运行“fivefold serve --host 0.0.0.0”，并用本机地址打开页面。
your-name = 你的名字
take-seat = 入座
free-seat = 空出对手座位
free-seat-question = 把对手的座位让给下一个打开链接的人？
seat-freed = 你的座位已被空出，现在是观战。
you-ask = 你已请求{ $wish }。
opponent-asks = { $name }请求{ $wish }。
wish-with-points = { $wish }: { $points }
agree = 同意
decline = 拒绝
withdraw = 撤回
reconnecting = 连接断开，正在重连…
no-connection = 与服务器没有连接。
move-waits = 连接恢复后将发送{ $point }。
move-lost = 你的{ $point }未能送达，对局已有变化。
game-gone = 服务器上已没有该对局，这是它的最后局面。
engine-stopped = 引擎已停止：{ $cause }
storage-fault = 无法保存：存储已满或出现故障。请下载以免丢失。

## The page: a study

study-name = 研究名称
tab-tree = 棋谱
tab-engine = 引擎
tab-review = 复盘
tab-solve = 求解
tab-edit = 编辑
comment = 写下评注
tree-label = 变化图。左右键前后移动，上下键切换分支。
tree-start = 开始
promote = 设为主线
delete-branch = 删除分支
click-does = 点击棋盘的作用
tool-move = 落子
tool-circle = 圆形
tool-triangle = 三角
tool-square = 方形
tool-cross = 叉号
tool-label = 文字标记
label-text = 标记文字，默认A、B、C
analyse = 分析
engine-off = 打开分析即可查看最佳着法。
searching = 计算中…
origin-neighbour = 来自更深的变化
origin-review = 来自复盘
origin-proof = 已证明
best-moves = 最佳
defences = 防点
balance = 平衡
balance-two = 两手平衡
most-even = 这样局面最均衡。
nothing-threatened = 没有威胁，无需防守。
no-defence = 已经防不住了。
count-defences = 有{ $count }个防点，其余都会输。
search-options = 候选数与时间
search-lines = 候选数
search-time = 时间
count-lines = { $count }个候选
time-seconds = { $count }秒
time-a-move = 每手{ $count }秒
no-limit = 不限时
wins-in = { $count }步胜
loses-in = { $count }步负
add-line = 把此变化加入棋谱
book-on-board = 在棋盘上显示棋库
add-to-book = 加入本研究
book-result =
    { $proved ->
        [true] 已证明
       *[other] 标注为
    }{ $result ->
        [win] 胜
        [loss] 负
       *[other] 和
    }
book-depth = { $chance }，深度{ $depth }
review-intro = 复盘会找出本局的失误，并说明原因。
reviewing = 复盘中：{ $number }/{ $count }手…
review-again = 重新复盘
review-go-on = 继续复盘
judged-move = { $fault }：{ $move }。
no-fault = { $move }没有问题。
pick-a-move = 选择带标记的着法查看问题所在。
better-line = 更好（{ $worth }）：
proved-line = { $worth }，已证明
replay = 重做错题
prove = 寻找必胜
proof-intro = 求解器会寻找任一方的必胜，并验证证明。
proving = 正在寻找证明…
proof-answer = { side }必胜。正解是{ $point }。
proof-try = { side }必胜。可为{ other-side }尝试任何防守。
proof-step = 走下一手
main-line = 主要变化
only-these = 只看所选点
all-but-these = 排除所选点
click-to-choose = 点击棋盘来选点。
shortest-win = 最短胜法
all-wins = 全部胜点
shortest-is = 最短需{ $count }步取胜。
shortest-found = { $count }步可胜，尚未排除更短的胜法。
without-idle-fours = 不计无用冲四，按习题算法为{ $count }步。
winning-moves = 胜点：{ $points }。
moves-unsettled = 尚未确定的点：{ $count }个。
drills = 练习
drills-intro = 面对最强防守，自己找出胜法。
drill-position = 当前局面
drill-problems = 整个文件
problem-of = 第{ $number }题，共{ $count }题
drill-score = 得分：{ $count }题中{ $number }题一次答对。
game-had = 实战下的是{ $point }。
drill-previous = 上一题
drill-next = 下一题
drill-retry = 重做本题
drill-reveal = 答案
drill-end = 结束练习
drill-see-score = 完成
drill-again = 再练一遍
erase = 移除
clear = 清空
side-to-move = 轮到哪方
whole-tree = 旋转、翻转或平移全部着法
turn-left = 向左旋转
turn-right = 向右旋转
mirror-across = 左右翻转
mirror-down = 上下翻转
shift-left = 左移
shift-right = 右移
shift-up = 上移
shift-down = 下移
black-name = 黑方姓名
white-name = 白方姓名

## The page: preparing for a tournament

dual = 第{ $number }步也可下{ $points }。
tab-prepare = 备战
part-swaps = 交换表
part-games = 对局
part-repertoire = 开局库
part-file = 整个文件
working-swaps = 本轮：{ $number }/{ $count }
working-tournament = 已复盘：{ $number }/{ $count }局
working-sheet = 棋图：{ $number }/{ $count }
swaps-of-fourths = 摆出开局的三手棋，或粘贴开局名（如瑞星）。表中列出可下的第4手。
swaps-of-three = 从至多三子出发，列出均衡而对方好应手少的开局。
swaps-need-renju = 此开局规则用于连珠。请在“编辑”中更改规则。
swaps-elsewhere = 此表属于另一个局面。
fourth-move = 第4手
fifth-moves = 五手打点
opening-stones = 开局
good-replies = 好应手
take-colour = 应执
blacks-chance = 黑胜率
games-need-book = 对局来自棋库。请用“fivefold book import”导入，再运行“fivefold serve --book FILE”。
games-found = { $games }：黑胜{ $black }，白胜{ $white }，和{ $draws }。
a-player = 棋手
an-event = 赛事
a-move = 着手
a-game = 对局
either-colour = 不限黑白
more-filters = 赛事、年份与棋形
from-year = 起始年
to-year = 截止年
shape-anywhere = 在棋盘任意位置查找此棋形
movers-score = 得分率
results = 战绩
rehearse = 练习此开局库
rehearse-intro = 页面按本研究随机翻转后走对方的棋。答错的很快再问，记住的间隔越来越长。
where-games-left = 实战在何处脱谱
games-left = { $count }局中有{ $number }局脱谱。
left-by-you = 第{ $number }手：你下了{ $point }，而非{ $points }
left-by-opponent = 第{ $number }手：对{ $point }没有准备
play-repertoire = 请走{ side }准备的着法。
not-in-repertoire = 这一手不在开局库中。
line-ends = 此变化到此结束。
nothing-due = 暂时没有需要复习的了。
next-line = 下一个变化
positions-due = 待复习{ $due } · 新{ $new }
repertoire-too-large = 开局库最多{ $most }手
too-many-to-go-through = 页面一次最多处理{ $most }局
review-all = 复盘全部对局
review-all-intro = 复盘整个文件，可得到每位棋手的准确率、最大失误和漏胜。习题页把每局的终局或题目印成棋图。
accuracy = 准确率
worst-moments = 最大失误
given-away = 损失胜率
a-report = 报告
missed-wins = 漏胜题
a-sheet = 打印习题页

## The page: dialogs

opponent-label = 对手
against-engine = 引擎
against-friend = 好友（通过链接）
against-human = 同屏双人
against-itself = 引擎对引擎
on-study-board = 无：研究棋盘
you-have = 你执
strength = 引擎棋力
rule = 规则
start-from = 开局
empty-board = 空棋盘
this-position = 当前局面
opening-rule = 开局规则
board-size = 棋盘大小
bad-size = 棋盘每边须为5到26路，例如 15 或 20x15。
clock = 计时
no-clock = 不计时
own-clock = 自定义
minutes = 分钟
increment = 每手加秒
seconds-a-move = 每手秒数
start = 开始
open-file = 打开文件
paste-moves = 粘贴着法
pasted-moves = 粘贴的着法
read-as = 读取 { $name } 所用的编码
own-encoding = 自动识别
kept = 你的对局和研究
none-kept = 还没有内容。
on-the-board = 正在棋盘上
not-downloaded = 未下载
earlier-game = 该系列之前的一局
delete = 删除
remove = 移除
delete-question = 永久删除“{ $title }”？
delete-series-question = 永久删除“{ $title }”及之前的对局？
opening-file = 正在打开 { $name }…
cannot-read-file = 无法读取 { $name }。
file-too-large = { $name } 有 { $size }，文件最大为 { $most }。
renju-rows = 连珠书籍的行号从下往上数。
count-so = 照此显示
paste-help = 粘贴 h8 i9 j10 这样的着法，或整份棋谱。
paste-too-long = 内容太长了。
paste-stones = { $count }子。
paste-games = 共{ $games }局，第一局有{ $count }子。
paste-check = 文本未说明下列选项，请核对。
row-one = 第1行在
at-top = 上方
at-bottom = 下方
games-in-file = 文件中的对局
search-games = 棋手、赛事、日期或结果
count-games = { $count }局
game-of = 第{ $number }局，共{ $count }局
untitled-game = 未命名
position-link = 此局面的链接
as-problem = 作为题目分享，隐藏答案
room-link = 整个对局或研究的链接
download-record = 下载棋谱
download-diagram = 下载棋图
cannot-draw = 无法生成PNG：{ $cause }
leave-title = 不下载就离开吗？
leave-kept = 本研究有未下载的修改，之后可在“打开”中找到。
leave-lost = 最近的修改未能保存，可能会丢失。
stay = 留下
leave = 离开
leave-saving = 下载并离开
language = 语言
browsers-language = 跟随浏览器
show-numbers = 显示手数
rows-from-bottom = 第1行在下方（同连珠书籍）
show-threats = 对弈时显示引擎的威胁
show-details = 显示深度和节点数
show-heat = 研究时显示网络热力图
two-taps = 触屏上先点选再确认
keys = 快捷键
keys-board = 进入棋盘、选点、落子
keys-steps = 浏览着法
keys-tree = 研究中：前后移动、切换分支
keys-undo = 悔棋、恢复、提示
keys-branch = 设为主线、删除分支
keys-study = 分析开关、对局列表、标签页
keys-places = 新对局、打开、对弈、研究
