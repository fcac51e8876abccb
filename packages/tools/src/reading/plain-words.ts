// The words that a request can do without, and those that it cannot.
import { either } from "./vocabulary.ts";

const setOf = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/));
const oneOf = (words: string, chinese: string) =>
  new RegExp(`^(?:${words.split(/\s+/).join("|")})$|${chinese}`, "i");

/** Phrases that say nothing, though one of their words alone might. */
export const EMPTY_PHRASES = either(
  `right(?:_now)? at_the_moment (?:my_)?current_(?:location|position|place|spot) my_(?:location|area) by_road thank_you out_of_town
   close_by close_to (?:a|per|each)_(?:night|person|head|day|ticket|seat) in_(?:total|all|advance) before_you_(?:settle|decide|commit)
   (?<=[§¤]\\s+|any_|a_)stations? on_(?:average|the_map|a_budget|a_tight_budget) can't_(?:decide|wait|remember) that's
   (?:don't|do_not|doesn't)_(?:mind|know|care|matter) not_(?:sure|fussy|picky) no_(?:idea|rush|clue) never_been (?:for|on)_(?:work|business) (?:work|business)_trip
   (?:would|you'd|do)_(?:you_)?say day_off for_the_night behind_the_wheel
   or_two rate_it (?:the|my|our)_kid two_(?:families|couples|groups|teams) to_kill (?:heavy|focus\\w*)_on my_class half(?=_(?:marathon|the|of|in|are|is)) say(?=\\s+§) (?:finish|leave|after|get_off)_work only_(?:got|have|in) (?:a_few|some)_hours or_not in_(?:the_)?reviews (?:land|arriv\\w+|get_in)(?:_in\\s+¶)?\\s+late high[_-]speed`,
);

/** The same in Chinese, which has no spaces to tell its words apart. */
export const EMPTY_SIGNS = new RegExp(
  `一家[三四]口 [你您]好 请问 请 麻烦 帮忙 帮 给 我们 咱们 我 你 大家 想要 打算 准备 计划 想 需不需要 要不要 用不用 需要 要求 要 查询 查 看 找 搜索 搜 推荐 告诉 知道 列出 列 对比 比较 比 安排 规划 制定 做 设计 排序 排
   一下 [一几][个家些趟班份条所] 有没有 有什么 哪些 哪里 哪儿 哪边 哪几?[个家趟班种座]? 尽量 什么样?的? 啥 怎么样 怎样 咋样 如何 多少钱 多少 会不会 可不可以 可以 能不能 能否 是不是 是否 能 会 有 是 在 从 到达 抵达 到 过去 去 至 离 坐 乘坐? 搭 赶
   现在 目前 这里 这边 那[里边儿] 当地人? 附近 周边 旁边 单程 大概 大约 谢谢 出发 分别 各自 还是 还 顺便 另外 另 然后 以及 并且 而且 和 跟 与 或者? 途经 经过 经停 经 路过 走 开往? 全程 总共 一共 每[晚天人] 一晚 人均 价格 价钱 票价 费用 花费 时间 地方 地点 位置 合适 方便 适合 不错 好吃 好一?点
   朋友 同事 同学 家人 父母 爸妈 老[婆公] [男女]朋友 闺蜜 客户 孩子 哥哥? 姐姐? 弟弟? 妹妹? 团队 旅[游行] 出差 开会 参观 游览 逛街? 玩 住 包[含括] 使?用 属于 决定之?前 门票 之间 一起 主要 喜欢 感兴趣 对 站 店 馆 厅 (?<=¤\\s+)[顿个点]?[房饭菜庙院园场]
   就行 左右 城市 各 选择? 一拨 怎么 大致 带 得 最好 应该 此刻 [那当]天 一?点儿? 情况 信息 第?一次 最近 到底 究竟 一般 通常 纠结 希望 必须 控制 预算 休息 歇 停 轻松 多 为主 正好 刚 马上 出门 时候 几点 班次 发车 起飞 算 这 杯 喝 顿 接 标准 国家 打 靠谱 值得 经典 各是 其中 首选 下 来 回(?=\\s*¶) 俩 们
   便宜一?[点些]|东西 空闲 [两三四]个(?=地|城) 跑步 爬山 野餐 散步 拍照 出去 探亲 婚礼 面试 他 她 老 一个在 [的吗呢吧啊呀了个家再也都就说些那好人哦嘛哈啦呗把先只想为很挺]`
    .split(/\s+/)
    .join("|"),
  "g",
);

/** These change what is asked wherever they stand, and no request has a slot for them. */
export const TELLING_WORDS = {
  any: oneOf(
    `yesterday last past ago next weeks?\\w* months? years? seconds? minutes? except instead than alert notify alarm play remind\\w* add send email
     translat\\w* mean\\w* say word why visa passport vaccin\\w* exchange convert rate tip\\w* insurance dollars? bucks pounds? yen safe\\w* police
     sunrise sunset pollen quality fahrenheit average usually typical\\w* two four five six seven eight nine ten twenty half`,
    "[\\d元块镑]|昨|签证|汇率|小费|安全|空气|紫外线|日[出落]|月|季|提醒|报警",
  ),
  place: oneOf(
    `pets? dogs? wifi pool spa smok\\w* wheelchair accessible outdoor\\w* patio terrace views? music alcohol liquor menu phone number address reviews? hours? open\\w* clos\\w* free
     luxury expensive upscale fancy pricey moderate\\w* inexpensive economical stars? rooms? nights? house apartment salon dentist events? concerts? games? recipe\\w* cook\\w* calories
     not no never don't only child\\w* kid friendly reasonabl\\w* table home work office school airport beach late quiet gluten co?eliac halal kosher allerg\\w* cheaper higher lower who\\w*`,
    "[不别没无贵静近新大小高低早晚]|宠物|狗|泳池|安静|星级|营业|免费|清真|过敏|辣|海[边景滩]|温泉|亲子|机场|包[间厢]",
  ),
  journey: oneOf(
    `return\\w* round\\w* back economy class premium airlines? airways refund\\w* baggage luggage bags? layovers? changes? transfers? stopovers? terminal gate status
     delay\\w* late early overnight sleeper nights? cancel\\w* platform traffic accidents? speed toll\\w* ferry taxi cab uber subway metro pets? dogs? wheelchair scenic shortest avoid\\w*
     not no never don't only hours? cars? truck van home work office school airport beach higher lower`,
    "[不别没无早晚夜慢]|往返|返程|回[来程]|[舱座铺]|行李|航空|红眼|[换转]乘?|晚点|延误|堵|路况|费|宠物|轮渡|风景|机场",
  ),
};

export const PLAIN_WORDS =
  setOf(`a an the i i'm im i'd id i'll i've me my myself we we're we'd we'll us our you your it it's its they them their is are am be been being was will would
can could should shall may might do does have has had got there there's here what what's whats which who how how's when where where's that's
if whether and or but so that this these those some any anything something to for from in on at of by with about around near nearby between into out up via through over
please pls plz kindly thanks thx cheers hi hello hey ok okay well oh also too then plus actually again ideally preferably roughly approximately quick quickly question sorry olly alexa
need needs needed want wants wanted wanna like love prefer wish hope hoping look looks looking find finding found search searching seek seeking check checking
show tell give get gets getting see seeing know list let help helping assist assistance able mind curious wonder wondering think thinking remind ask pull put together work figure
going go goes gonna take takes taking leave leaves leaving depart departs departing departure heading headed head travel traveling travelling catch ride
arrive arrives arriving arrival land lands landing reach pass passing stop stops stopping start starts starting come coming comes run runs running live lives based
trip journey visit visiting visits planning plan plans spend spending stay staying interested trying try available availability option options ticket tickets fare fares time times
schedule timetable now currently current soon later expected expect supposed predicted report conditions information info details outside area city town country
good nice great fine decent cheap affordable reasonable lovely tasty delicious fun cool interesting local popular worth convenient fair fairly equally easy suitable
recommend recommends recommendation recommendations suggest suggestion suggestions idea ideas place places somewhere spot spots point kind sort thing things way ways
really just much many more most very cost costs price prices priced pay budget total overall away car one ones make locate locating needing as all each both either other
friend friends colleague colleagues family partner wife husband sister brother parents cousin team everyone everybody three respectively business meal grab bite hungry starving
use used uses using people compare comparison versus vs than chance bring pack wear jacket coat high low highs lows feel feeling day pick choose choice rank ranking ranked name
include including includes mostly mainly focus focused lots few couple sure possible exactly during while once off enjoy keen keep charge fill refuel first hold location become meeting still anywhere altogether up lol ugh gimme listing officially relaxed basically grateful own kids children mates`);

/** Where a place is named, these too say nothing: who goes, why, and how it is put. */
export const BACKGROUND =
  setOf(`mum mom dad mother father son daughter girlfriend boyfriend gf bf fiancee grandma grandparents aunt uncle cousins sisters brothers siblings
in-laws laws buddy buddies mate pal pals folks guys boss client clients coworker coworkers co workers teams teammates classmates uni university college old group couple he she he's she's his her him
they're you'd you're it'll it'd what'll we've let's lets ourselves someone anyone others another who's wedding conference interview funeral birthday anniversary honeymoon holiday holidays vacation
break getaway workshop offsite appointment presentation concert match marathon picnic hike hiking quiz trivia homework argument bet crossword settle curiosity random silly dumb
absolutely definitely honestly totally literally probably maybe perhaps usually simply truly seriously pretty quite fairly rather super bit little lot bunch approx exact rough overall
proper solid cosy cozy comfortable clean simple basic okay sensible handy ideal perfect realistic relaxing leisurely easygoing gentle slow packed short long big whole entire full main major
wants needs loves likes fancy craving dying desperate urgently tired broke torn deciding decide debating considering weighing thinking hoping expecting wondering reckon appreciate appreciated
draw draft build create design sketch map lay sort arrange organise organize craft whip throw fit fits mix explore exploring wander stretch legs rest hit tick visited seen go-to
packing packed drop dropping picking collect swing swinging straight door apart separate located situated staying living sits sit lies arriving flying moving
wins win beats beat works work out better difference differ terms purely wise matter matters mainly especially particularly plenty fan fans lover lovers buff buffs interest interests
type types kinds standard official locals local spoken called known dial call emergency case cash exactly outlook expect looking shaping supposed likely turn turning stay stays
yo hiya sup dear ta btw pls tia haha hmm um uh help ask asking tips advice thoughts rundown shortlist picks names bucket visitor visitors tourist tourists timer timers
departures arrivals costing families must swim fever lunchtime dinnertime working members club electric exhausted starved nearly empty tank central whichever whatever wherever whoever allow allowing toddler toddlers baby teens teenagers niece nephew neighbour roommate flatmate
manage afford handle stuck done doing made making gave went came left said told heard read keeps seems seem sounds feels comes goes getting giving putting
sitting waiting watching talking chat talk hang relax chill unwind celebrate celebrating treat surprise impress attend attending join joining end ends ending finish
coming upcoming new last-minute whilst while whereabouts anybody everywhere nothing none less least several various certain real true right wrong happy glad worried nervous excited
because since though although already yet ever even enough such same every just down off across towards onto per max limit cap keep keeping`);
