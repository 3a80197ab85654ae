### Vietnamese, for the page, the terminal and the coach. The translation is model-made.

## The forms of $side that the messages below refer to

side =
    { $side ->
        [black] Đen
       *[white] Trắng
    }
other-side =
    { $side ->
        [black] Trắng
       *[white] Đen
    }
stone =
    { $side ->
        [black] đen
       *[white] trắng
    }

## The game's terms

verbatim = { $text }
black = Đen
white = Trắng
player = Người chơi { $number }
a-pass = bỏ lượt
a-set-up = xếp quân
rule-freestyle = tự do
rule-standard = tiêu chuẩn
rule-renju = renju
rule-caro = caro
rule-caro-overline = caro (sáu thắng)
foul-overline = hàng quá năm
foul-double-four = bốn-bốn
foul-double-three = ba-ba
area-anywhere = ở bất kỳ đâu
area-centre = ở tâm bàn
area-within = trong vùng { $size }×{ $size } ở giữa
area-outside = ngoài vùng { $size }×{ $size } ở giữa
level-random = ngẫu nhiên
level-greedy = mới chơi
level-easy = dễ
level-medium = trung bình
level-hard = khó
level-full = tối đa
at-strength = mức { $strength }
engine-name = fivefold ({ $level })
side-wins = { side } thắng
drawn = Hòa
reason-five-in-a-row = năm quân liên tiếp
reason-forbidden-move = nước cấm
reason-full-board = hết chỗ đi
reason-two-passes = hai lần bỏ lượt
reason-resignation = xin thua
reason-time = hết giờ
reason-agreement = thỏa thuận
count-moves = { $count } nước
count-steps = { $count } bước khai cuộc
count-offers = { $count } phương án
both = { $first } và { $second }

## The rules

aim = Hai bên lần lượt đặt quân. Ai có năm quân liên tiếp theo hàng ngang, dọc hoặc chéo trước thì thắng.
about-freestyle = Ở luật tự do, sáu quân trở lên cũng thắng.
about-standard = Ở luật tiêu chuẩn, phải đúng năm quân mới thắng; sáu quân không tính.
about-renju = Ở renju, Đen bị cấm đi ba-ba, bốn-bốn và hàng quá năm.
about-caro = Ở caro, đúng năm quân thì thắng, trừ khi bị chặn hai đầu.
about-caro-overline = Năm quân thắng nếu không bị chặn hai đầu; sáu quân trở lên luôn thắng.
about-pro = Pro: Đen đi ở tâm, và nước 3 phải nằm ngoài vùng 5×5 ở giữa.
about-long-pro = Long Pro: Đen đi ở tâm, và nước 3 phải nằm ngoài vùng 7×7 ở giữa.
about-swap = Swap: một người đặt ba quân, người kia chọn màu.
about-swap2 = Swap2: một người đặt ba quân. Người kia chọn màu, hoặc đặt thêm hai quân và trả lại quyền chọn.
about-rif = RIF: sau ba quân, đối thủ được đổi màu. Đen đưa ra hai nước thứ năm, Trắng giữ một.
about-yamaguchi = Yamaguchi: người mở đặt ba quân và nêu số nước thứ năm Đen phải đưa ra. Đối thủ được đổi màu.
about-soosorv-8 = Soosõrv-8: được đổi màu sau nước 3 và 4. Ở nước 4, Trắng nêu số nước thứ năm, tối đa 8.
about-taraguchi-10 = Taraguchi-10: năm nước đầu đi gần tâm, sau mỗi nước được đổi màu. Hoặc Đen đưa ra mười nước thứ năm.

## The coach

threat-three = ba mở
threat-four = bốn
threat-open-four = bốn mở
by-five = năm quân liên tiếp
by-open-four = bốn mở
by-double-four = bốn-bốn
by-four-three = bốn-ba
by-double-three = ba-ba
win-now = { side } thắng bằng { $by } tại { $point }
win-later = { side } tấn công tại { $first } rồi thắng bằng { $by } tại { $point }
win-long = { side } có chuỗi thắng bắt đầu từ { $first }
win-foul = Trắng bắt đầu từ { $first } và ép Đen vào điểm cấm { $point }
coach-then = Sau nước này, { $win }.
coach-missed = Bỏ lỡ cơ hội thắng: { $win }.
coach-hint-win = Hãy đi ở đây: { $win }.
coach-has = Chú ý { $threat } của { side } tại { $from }-{ $to }.
coach-leaves = Nước này bỏ sót { $threat } của { side } tại { $from }-{ $to }.
coach-blocks = { $point } chặn { $threat } của { side } tại { $from }-{ $to }.
coach-makes = { $point } tạo { $threat } cho { side } tại { $from }-{ $to }.
coach-allows = Nước này để { side } đi { $point }, tạo { $threat } tại { $from }-{ $to }.
coach-quiet = { $point } chưa tạo ba hay bốn, nhưng cho { side } cơ hội tốt nhất.
coach-lost = Ván này đã thua nếu đối thủ đi đúng. { $point } cầm cự lâu nhất.
coach-foul = { $point } là nước cấm của Đen: { $foul }.
coach-better = { $point } cho { side } cơ hội tốt hơn.
coach-answer = { side } có nước đáp tốt tại { $point }.
coach-turned = Bước ngoặt là nước { $number }, { $move } của { side }.
coach-never-turned = Không có nước nào là bước ngoặt của ván này.
why-wrong = { $point }: { $remark }
why-sound = { $point } là một nước ổn.
why-lost = Ván đã thua từ trước nước { $point }.
lesson-line = { $number }. { $move } ({ side }): { $fault }. { $remark }
hint-is = Gợi ý: { $steps }
fault-inaccuracy = Thiếu chính xác
fault-mistake = Sai lầm
fault-blunder = Sai lầm nặng
fault-missed-win = Bỏ lỡ nước thắng

## What a player does

choice-black = Cầm Đen
choice-white = Cầm Trắng
choice-add = Thêm hai quân
choice-ten = Đưa mười nước
declare-count = Nêu số { $count }
did-play = { $actor } đi { $point }
did-put = { $actor } đặt quân { stone } tại { $point }
did-pass = { $actor } bỏ lượt
did-take = { $actor } cầm { side }
did-add = { $actor } thêm hai quân
did-ten = { $actor } giữ Đen và đưa mười nước thứ năm
did-declare = { $actor } nêu { $count } nước thứ năm
did-offer = { $actor } đưa ra { $point }
did-keep = { $actor } giữ { $point }
wish-undo = rút lại { $steps }
wish-redo = khôi phục { $steps }
wish-restart = chơi lại từ đầu
wish-draw = hòa
wish-rematch = đổi màu chơi ván nữa
the-resignation = việc xin thua
the-loss-on-time = việc thua giờ
the-draw = kết quả hòa

## What a room answers

game-over = Ván đã kết thúc
off-board = Điểm đó nằm ngoài bàn { $size }
occupied = { $point } đã có quân
forbidden = { $point } là nước cấm của Đen: { $foul }
against-opening = Sai luật khai cuộc: { $cause }
wrong-area = nước { $number } phải đi { $area }
wrong-count = số nước thứ năm phải từ 1 đến { $most }
offer-symmetric = nước đó đối xứng với { $point }
offered-twice = nước đó đã được đưa ra
not-offered = đó không phải nước đã đưa ra
not-your-turn = Chưa đến lượt bạn
must-choose = Hãy chọn màu trước
must-declare = Hãy nêu số nước thứ năm trước
no-such-choice = Lúc này không thể chọn như vậy
no-pass-here = Chỉ renju mới được bỏ lượt
no-pass-yet = Không được bỏ lượt trong khai cuộc hoặc ba nước đầu
nothing-to-undo = Không có gì để hoàn tác
nothing-to-redo = Không có gì để làm lại
nobody-to-resign = Chỉ người chơi mới được xin thua hoặc cầu hòa
draw-declined = Máy từ chối hòa
draw-accepted = Máy đồng ý hòa
declined = Đã từ chối
request-waits = Một yêu cầu đang chờ trả lời
nothing-asked = Không có yêu cầu nào
too-many-games = Một loạt có tối đa { $most } ván: hãy mở ván mới
not-over-yet = Chỉ tái đấu được khi ván đã kết thúc
nothing-to-pause = Chỉ tạm dừng được ván giữa hai máy
no-such-node = Cây biến không có nút đó
no-such-index = Tệp chỉ có { $count } ván
nothing-to-delete = Không thể xóa điểm bắt đầu
line-too-long = Một biến có tối đa { $most } bước
shifts-off-board = Quân hoặc dấu sẽ ra ngoài bàn
nothing-to-drill = Không có bài nào để luyện
end-drill-first = Hãy kết thúc bài luyện trước
engine-not-playing = Máy không tham gia ván này
no-hints = Không có gợi ý khi chơi với bạn
no-move-yet = Chưa có nước nào để nhận xét
friend-not-here = Bạn của bạn chưa vào
study-later = Chỉ nghiên cứu được khi ván đã kết thúc
only-watching = Bạn chỉ đang xem
keeps-quiet = Máy giữ im lặng: hai người đang chơi thế cờ này
no-seat = Mã đó không khớp chỗ nào
no-such-game = Máy chủ không có ván đó
still-in-use = Vẫn còn người ở ván đó
needs-server = Chơi với bạn cần máy chủ: hãy chạy fivefold serve.
open-elsewhere = Bản gốc đang mở ở thẻ khác, đây là bản sao.
cannot-read-record = Không mở được biên bản: { $cause }
cannot-store = Không lưu được ({ $cause }). Hãy tải về để giữ lại.
quota-of-rooms = Đã đạt giới hạn { $most } ván và bài nghiên cứu. Hãy xóa bớt trong mục Mở
quota-of-bytes = Đã đạt giới hạn { $most } GiB. Hãy xóa bớt trong mục Mở
book-unreadable = Không đọc được sách: { $cause }
book-added = Đã thêm vào sách, với { $count } thế cờ mới.
pairing = { $black } – { $white }
room-title = { $name } · { $rule }, { $count } quân
room-with-result = { $title } · { $result }
untitled-study = Nghiên cứu
copy-of = Bản sao của { $name }

## Drills

drill-preparing = Đang giải bài trước…
drill-win = { side } đi trước và thắng.
drill-find-better = Hãy tìm nước hay hơn cho { side }.
drill-game-over = Ván đã kết thúc nên không có gì để tìm.
no-proof = Không chứng minh được chuỗi thắng nào.
drill-checking = Đang kiểm tra…
drill-right = Đúng rồi. Tiếp tục nào.
drill-solved = Đã giải xong!
drill-no-win = Nước đó kết thúc ván mà không thắng.
drill-as-played = Đó là nước đã đi trong ván.
drill-not-enough = Chưa đủ tốt.
drill-loses = Nước đó thua.
drill-unproved = Sau nước đó không chứng minh được thắng.
drill-try-again = Hãy thử lại.
drill-play-marked = Hãy đi vào điểm được đánh dấu.
drill-finished = Bài luyện đã xong.

## The terminal

term-greeting = fivefold, luật { $rule }, bàn { $size }. { $first }. { $second }.
term-you = bạn
term-human = người
term-opening-rule = Luật khai cuộc: { $name }.
term-opening-is = Khai cuộc: { $name }
term-type-a-move = Nhập nước đi (chữ cột và số hàng), hoặc help.
term-how-to-move = Nhấp vào một điểm, dùng phím mũi tên và Enter, hoặc nhập nước đi.
term-unfinished = Bạn có ván chưa xong: nhập resume để chơi tiếp.
term-legend = X là Đen, O là Trắng, > nước cuối, * hàng năm, ! điểm cấm, + nước đưa ra.
term-to-move = Lượt { $actor }{ $area }
term-to-place = { $actor } đặt quân { stone }{ $area } (còn { $count })
term-to-choose = { $actor } chọn: { $words }
term-to-choose-again = { $actor }, đang cầm { side }, chọn: { $words }
term-to-declare = { $actor } nêu số nước thứ năm: 1 đến { $most }
term-to-offer = { $actor } đưa ra nước thứ năm ({ $number }/{ $count })
term-to-keep = { $actor } giữ một trong { $offers }
term-paused = Tạm dừng: nhập go
term-resigned = Đã xin thua
term-agreed = Đã đồng ý
term-out-of-time = { $actor } đã hết giờ
term-time-left = Thời gian còn lại: { $first }, { $second }
term-undone = Đã rút lại
term-redone = Đã đi lại
term-restarted = Ván mới
term-resumed = Đã tiếp tục
term-rematch = Tái đấu, đổi màu
term-draw-offer = { $actor } cầu hòa. Nhập yes hoặc no
term-new-strength = Máy giờ chơi ở mức { $strength }
term-thinking-at = đang nghĩ ở độ sâu { $depth }
term-forces-five = { side } thắng sau { $count } nước
term-chance = Cơ hội của Đen { $percent }%
term-cannot-read = Không hiểu "{ $text }": hãy nhập điểm như H8 hoặc 8,8, hoặc help
term-line-too-long = Một dòng có tối đa { $most } byte
term-name-game = Hãy nêu một ván trong danh sách games
term-name-file = Hãy nêu tên tệp: { $word } game.sgf
term-name-number = Hãy nêu một số: declare 3
term-saved = Đã lưu { $name }
term-not-saved = Chưa lưu
term-opened = Đã mở { $name }.
term-deleted = Đã xóa { $name }
term-cannot-save = Không lưu được
term-cannot-open = Không mở được
term-overwrite = { $name } đã có. Ghi đè? Nhập yes hoặc no
term-file-exists = Không lưu được { $name }: tệp đã có. Hãy chọn tên khác hoặc xóa nó trước
term-cannot-keep = Hãy dùng save vì không tự lưu được ván: { $cause }
term-kept-in = Ván được lưu tại { $name }
term-go-on = Chơi tiếp: fivefold play --resume
term-no-other-game = Không còn ván dở nào khác
term-none-kept = Chưa lưu ván nào.
term-list-the-rest = fivefold play --list hiện phần còn lại.
term-back = Nhấn Enter để quay lại.
help-arrows = di chuyển con trỏ, đi quân (hoặc nhấp)
help-leave = thoát; ván được giữ lại
help-move = đi: cột và hàng, hoặc hàng,cột từ 1
help-undo = rút lại hoặc đi lại một nước
help-hint = xin gợi ý, hoặc hỏi về nước vừa đi
help-review = xem lại ván, hoặc đọc luật
help-restart = chơi lại, hoặc tái đấu đổi màu
help-resign = xin thua, hoặc cầu hòa
help-level = cấp 1 đến 6, hoặc mức 0 đến 100
help-save = ghi SGF, hoặc .psq hay .lib
help-open = chơi tiếp từ biên bản
help-resume = quay lại ván dở hoặc ván đã lưu
help-games = liệt kê hoặc xóa ván đã lưu
help-pause = dừng hoặc tiếp tục ván giữa hai máy
help-colour = chọn màu khi khai cuộc (hoặc swap, stay)
help-add = thêm hai quân (Swap2), đưa mười nước (Taraguchi)
help-declare = nêu số nước thứ năm (hoặc chỉ N)
help-offer = đưa ra hoặc giữ nước thứ năm (hoặc chỉ H8)
help-pass = bỏ lượt, trong renju
help-quit = hiện trợ giúp, hoặc thoát

## The page: its header and its board

play = Chơi
study = Nghiên cứu
new-game = Ván mới
open = Mở
share = Chia sẻ
settings = Cài đặt
close = Đóng
cancel = Hủy
more = Thêm
copy = Sao chép
copied = Đã chép
stop = Dừng
board-label = Bàn cờ. Phím mũi tên di chuyển, Enter để đi.
empty-point = trống
tap-again = Chạm { $point } lần nữa để đi.
mark-win = thắng
mark-loss = thua
legend = Ý nghĩa các dấu trên bàn
legend-asked = được hỏi
legend-five = hàng năm
legend-wrong = nước bạn thử
legend-hint = đi ở đây
legend-better = hay hơn
legend-forbidden = điểm cấm
legend-offer = nước được đưa ra
legend-coach = huấn luyện viên chỉ
legend-played = đã đi trong ván
legend-fault = lỗi
legend-book = sách
legend-best = tốt nhất
legend-good = nước khác
legend-defence = nước đỡ
legend-next = nước tiếp
legend-last = nước cuối

## The page: a game

you = Bạn
named-you = { $name } (bạn)
not-here-yet = Chưa vào
away = vắng
your-move = Lượt bạn ({ side })
to-move = Lượt { side }
engine-thinks = Máy đang nghĩ…
thinking = Đang nghĩ…
paused = Tạm dừng
you-win = Bạn thắng
you-lose = Bạn thua
rematch = Tái đấu
review-game = Xem lại ván
step-up = Bước tiếp: thử mức { $strength }
step-down = Dễ hơn một bậc: thử mức { $strength }
looking-back = Bạn đang xem lại nước { $number }.
back-to-game = Trở lại ván
how-to-play = Cách chơi
welcome-help = Nhấp hoặc chạm vào một điểm để đi. Nếu bí, hãy xin gợi ý.
undo = Hoàn tác
redo = Làm lại
hint = Gợi ý
why = Nước vừa rồi thế nào?
pass = Bỏ lượt
pause = Tạm dừng
go-on = Tiếp tục
offer-draw = Cầu hòa
resign = Xin thua
resign-question = Xin thua ván này?
restart = Chơi lại
go-first = Về đầu
go-previous = Nước trước
go-next = Nước sau
go-last = Đến cuối
winning-chance = Cơ hội thắng
searched = Độ sâu { $depth } · { $nodes } nút
task-of = { $actor }: { $task }
task-place =
    đặt nước { $number }, quân { stone }, { $area }{ $count ->
        [1] .
       *[other] {" "}(còn { $count }).
    }
task-choose = chọn màu; { side } đi nước tiếp theo.
task-choose-or-add = chọn màu, hoặc thêm hai quân để đối thủ chọn.
task-choose-or-ten = chọn màu, hoặc giữ Đen và đưa mười nước thứ năm.
task-declare = nêu số nước thứ năm Đen phải đưa ra.
task-offer = đưa ra nước thứ năm ({ $number }/{ $count }), không được đối xứng.
task-keep = chọn nước thứ năm được giữ lại.
declare = Xác nhận

## The page: friends and the connection

waiting-for-friend = Đang chờ bạn của bạn
copy-invitation = Chép liên kết mời
send-this-link = Gửi liên kết này cho bạn của bạn
others-can-watch = Người khác có thể xem qua liên kết này
count-watchers = { $count } người đang xem
loopback = Liên kết này chỉ dùng được trên máy này. Để người khác vào, hãy chạy “fivefold serve --host 0.0.0.0” và mở trang bằng địa chỉ của máy.
your-name = Tên của bạn
take-seat = Vào chỗ trống
free-seat = Bỏ trống chỗ đối thủ
free-seat-question = Nhường chỗ đối thủ cho người mở liên kết tiếp theo?
seat-freed = Chỗ của bạn đã được bỏ trống, bạn đang xem.
you-ask = Bạn đã đề nghị { $wish }.
opponent-asks = { $name } đề nghị { $wish }.
wish-with-points = { $wish }: { $points }
agree = Đồng ý
decline = Từ chối
withdraw = Rút lại
reconnecting = Mất kết nối. Đang nối lại…
no-connection = Không có kết nối tới máy chủ.
move-waits = { $point } sẽ được gửi khi có kết nối.
move-lost = Nước { $point } không tới nơi, và ván đã thay đổi.
game-gone = Máy chủ không còn ván đó; đây là thế cờ cuối.
engine-stopped = Máy đã dừng: { $cause }
storage-fault = Không lưu được: bộ nhớ đầy hoặc bị lỗi. Hãy tải về để giữ lại.

## The page: a study

study-name = Tên bài nghiên cứu
tab-tree = Nước đi
tab-engine = Máy
tab-review = Xem lại
tab-solve = Giải
tab-edit = Sửa
comment = Viết bình luận
tree-label = Các biến. Trái phải để bước, lên xuống để đổi nhánh.
tree-start = bắt đầu
promote = Đặt làm biến chính
delete-branch = Xóa nhánh
click-does = Tác dụng khi nhấp vào bàn
tool-move = Đi quân
tool-circle = Hình tròn
tool-triangle = Tam giác
tool-square = Hình vuông
tool-cross = Dấu chéo
tool-label = Nhãn
label-text = Chữ của nhãn, mặc định A, B, C
analyse = Phân tích
engine-off = Bật phân tích để xem các nước hay nhất.
searching = đang tìm…
origin-neighbour = Từ biến sâu hơn
origin-review = Từ phần xem lại
origin-proof = Đã chứng minh
best-moves = Tốt nhất
defences = Nước đỡ
balance = Cân bằng
balance-two = Cân bằng 2
most-even = Như vậy thế cờ cân bằng nhất.
nothing-threatened = Không có đe dọa nào nên không cần đỡ.
no-defence = Không có nước đỡ.
count-defences = Có { $count } nước đỡ; các nước khác đều thua.
search-options = Số biến và thời gian
search-lines = Số biến
search-time = Thời gian
count-lines = { $count } biến
time-seconds = { $count } giây
time-a-move = { $count } giây/nước
no-limit = Không giới hạn
wins-in = thắng sau { $count }
loses-in = thua sau { $count }
add-line = Thêm biến này vào biên bản
book-on-board = Hiện sách trên bàn
add-to-book = Thêm bài này
book-result =
    { $result ->
        [win] Thắng
        [loss] Thua
       *[other] Hòa
    } { $proved ->
        [true] (đã chứng minh)
       *[other] (chưa chứng minh)
    }
book-depth = { $chance } ở độ sâu { $depth }
review-intro = Phần xem lại tìm các sai lầm của ván và giải thích lý do.
reviewing = Đang xem lại: { $number }/{ $count } nước…
review-again = Xem lại lần nữa
review-go-on = Xem lại tiếp
judged-move = { $fault }: { $move }.
no-fault = { $move } không có lỗi gì.
pick-a-move = Chọn nước được đánh dấu để xem lỗi.
better-line = Hay hơn ({ $worth }):
proved-line = { $worth }, đã chứng minh
replay = Làm lại
prove = Tìm chuỗi thắng
proof-intro = Bộ giải tìm chuỗi thắng của một trong hai bên và kiểm tra chứng minh.
proving = Đang tìm chứng minh…
proof-answer = { side } chắc thắng. Đáp án là { $point }.
proof-try = { side } chắc thắng. Hãy thử nước bất kỳ cho { other-side }.
proof-step = Đi nước tiếp
main-line = biến chính
only-these = Chỉ các nước này
all-but-these = Trừ các nước này
click-to-choose = Bấm vào bàn cờ để chọn điểm.
shortest-win = Thắng nhanh nhất
all-wins = Mọi nước thắng
shortest-is = Nhanh nhất là thắng sau { $count } nước.
shortest-found = Có cách thắng sau { $count } nước. Chưa loại trừ cách nhanh hơn.
without-idle-fours = Không tính các nước bốn vô ích, như sách bài tập, là { $count } nước.
winning-moves = Các nước thắng: { $points }.
moves-unsettled = Số nước chưa xác định: { $count }.
drills = Luyện tập
drills-intro = Tự tìm đường thắng trước cách đỡ kiên cường nhất.
drill-position = Thế cờ này
drill-problems = Cả tệp
problem-of = Bài { $number }/{ $count }
drill-score = Điểm: đúng ngay { $number }/{ $count }.
game-had = Trong ván đã đi { $point }.
drill-previous = Bài trước
drill-next = Bài tiếp
drill-retry = Làm lại bài này
drill-reveal = Đáp án
drill-end = Kết thúc
drill-see-score = Xem kết quả
drill-again = Luyện lại
erase = Gỡ quân
clear = Xóa hết
side-to-move = Bên đi
whole-tree = Xoay, lật hoặc dịch mọi nước
turn-left = Xoay trái
turn-right = Xoay phải
mirror-across = Lật ngang
mirror-down = Lật dọc
shift-left = Dịch trái
shift-right = Dịch phải
shift-up = Dịch lên
shift-down = Dịch xuống
black-name = Tên bên Đen
white-name = Tên bên Trắng

## The page: preparing for a tournament

dual = Nước { $number } cũng có thể là { $points }.
tab-prepare = Chuẩn bị
part-swaps = Đổi màu
part-games = Ván cờ
part-repertoire = Khai cuộc
part-file = Cả tệp
working-swaps = Vòng này: { $number }/{ $count }
working-tournament = Đã xem lại: { $number }/{ $count } ván
working-sheet = Sơ đồ: { $number }/{ $count }
swaps-of-fourths = Đặt ba quân khai cuộc, hoặc dán tên của nó, ví dụ Zuisei. Bảng liệt kê các nước thứ tư chơi được.
swaps-of-three = Từ tối đa ba quân, bảng liệt kê các khai cuộc cân bằng mà có ít nước đáp tốt.
swaps-need-renju = Luật khai cuộc này dành cho renju. Hãy đổi luật trong mục Sửa.
swaps-elsewhere = Bảng này dành cho thế cờ khác.
fourth-move = Nước 4
fifth-moves = Nước thứ năm
opening-stones = Các quân
good-replies = Nước đáp tốt
take-colour = Cầm
blacks-chance = Cơ hội Đen
games-need-book = Các ván được lấy từ sách. Hãy nhập bằng “fivefold book import”, rồi chạy “fivefold serve --book FILE”.
games-found = { $games }: Đen thắng { $black }, Trắng thắng { $white }, hòa { $draws }.
a-player = Kỳ thủ
an-event = Giải đấu
a-move = Nước
a-game = Ván
either-colour = Cả hai màu
more-filters = Giải, năm và hình cờ
from-year = Từ năm
to-year = Đến năm
shape-anywhere = Hình cờ này ở bất kỳ đâu trên bàn
movers-score = Điểm
results = Kết quả
rehearse = Luyện khai cuộc này
rehearse-intro = Trang đi nước của đối phương theo bài này, xoay ngẫu nhiên. Nước sai sẽ sớm được hỏi lại, nước đã thuộc thì thưa dần.
where-games-left = Ván của bạn rời bài ở đâu
games-left = Số ván rời bài: { $number }/{ $count }.
left-by-you = Nước { $number }: bạn đi { $point } thay vì { $points }
left-by-opponent = Nước { $number }: chưa có cách đáp { $point }
play-repertoire = Hãy đi nước đã chuẩn bị cho { side }.
not-in-repertoire = Nước đó không có trong bài.
line-ends = Biến này kết thúc ở đây.
nothing-due = Hiện không còn gì cần ôn.
next-line = Biến tiếp theo
positions-due = cần ôn { $due } · mới { $new }
repertoire-too-large = Bài khai cuộc có tối đa { $most } nước
too-many-to-go-through = Trang xử lý tối đa { $most } ván một lúc
review-all = Xem lại mọi ván
review-all-intro = Xem lại cả tệp cho biết độ chính xác của từng kỳ thủ, các sai lầm lớn nhất và nước thắng bị lỡ. Bản in có sơ đồ bài tập hoặc thế cuối của mỗi ván.
accuracy = Chính xác
worst-moments = Sai lầm lớn nhất
given-away = Cơ hội mất
a-report = Báo cáo
missed-wins = Bài tập
a-sheet = Bản in

## The page: dialogs

opponent-label = Đối thủ
against-engine = Máy
against-friend = Bạn bè, qua liên kết
against-human = Hai người một máy
against-itself = Máy đấu máy
on-study-board = Không: bàn nghiên cứu
you-have = Bạn cầm
strength = Mức của máy
rule = Luật
start-from = Bắt đầu
empty-board = Bàn trống
this-position = Thế cờ này
opening-rule = Luật khai cuộc
board-size = Cỡ bàn
bad-size = Mỗi chiều có từ 5 đến 26 đường, ví dụ 15 hoặc 20x15.
clock = Đồng hồ
no-clock = Không
own-clock = Khác
minutes = Phút
increment = Giây cộng mỗi nước
seconds-a-move = Giây mỗi nước
start = Bắt đầu
open-file = Mở tệp
paste-moves = Dán nước đi
pasted-moves = Nước đi đã dán
read-as = Đọc { $name } theo bảng mã
own-encoding = Tự nhận biết
kept = Các ván và bài của bạn
none-kept = Chưa có gì.
on-the-board = Đang mở
not-downloaded = chưa tải về
earlier-game = Ván trước trong loạt
delete = Xóa
remove = Gỡ
delete-question = Xóa hẳn “{ $title }”?
delete-series-question = Xóa hẳn “{ $title }” và các ván trước đó?
opening-file = Đang mở { $name }…
cannot-read-file = Không đọc được { $name }.
file-too-large = { $name } nặng { $size }, tối đa là { $most }.
renju-rows = Sách renju đếm hàng từ dưới lên.
count-so = Đếm như vậy
paste-help = Dán các nước như h8 i9 j10, hoặc cả biên bản.
paste-too-long = Dài quá.
paste-stones = { $count } quân.
paste-games = Ván đầu trong { $games } ván có { $count } quân.
paste-check = Hãy kiểm tra các lựa chọn bên dưới vì văn bản không nêu.
row-one = Hàng 1 ở
at-top = trên
at-bottom = dưới
games-in-file = Các ván trong tệp
search-games = Kỳ thủ, giải, ngày hoặc kết quả
count-games = { $count } ván
game-of = Ván { $number }/{ $count }
untitled-game = Không tên
position-link = Liên kết tới thế cờ này
as-problem = Dạng bài tập, ẩn đáp án
room-link = Liên kết tới cả ván hoặc bài
download-record = Tải biên bản
download-diagram = Tải hình
cannot-draw = Không tạo được PNG: { $cause }
leave-title = Rời đi mà không tải về?
leave-kept = Bài này có thay đổi chưa tải về. Bạn vẫn tìm thấy nó trong mục Mở.
leave-lost = Thay đổi mới nhất chưa lưu được và có thể mất.
stay = Ở lại
leave = Rời đi
leave-saving = Tải rồi rời đi
language = Ngôn ngữ
browsers-language = Theo trình duyệt
show-numbers = Đánh số quân
rows-from-bottom = Hàng 1 ở dưới, như sách renju
show-threats = Hiện đe dọa của máy khi chơi
show-details = Hiện độ sâu và số nút
show-heat = Bản đồ nhiệt khi nghiên cứu
two-taps = Trên màn cảm ứng, chạm hai lần để đi
keys = Phím tắt
keys-board = Vào bàn, chọn điểm và đi
keys-steps = Xem từng nước
keys-tree = Khi nghiên cứu: bước và đổi nhánh
keys-undo = Hoàn tác, làm lại, gợi ý
keys-branch = Đặt biến chính, xóa nhánh
keys-study = Bật tắt phân tích, danh sách ván, các thẻ
keys-places = Ván mới, mở, chơi, nghiên cứu
