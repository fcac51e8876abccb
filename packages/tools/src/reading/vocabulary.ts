// The words that requests are made in.

/** Stands where something was read, so that the words on its two sides stay apart. */
export const MARK = " § ";

const either = (words: string, chinese: string) =>
  new RegExp(
    `\\b(?:${words.trim().split(/\s+/).join("|").replaceAll("_", " ")})\\b|${chinese}`,
    "gi",
  );

/** What a word or a phrase asks for. They are taken in this order, so the longer ones come first. */
export const CUES = {
  confirm: either(
    "(?:check|confirm)_with_me ask_me_(?:first|before) run_(?:it|that|your_\\w+)_(?:by|past)_me",
    "[先再]?[跟和与]我确认|先问问?我",
  ),
  along: either(
    `along(?:_(?:the|my|our)_(?:way|route|road|drive))? en_route on_(?:the|my|our)_(?:way|route|road|drive|trip)
     (?:(?:little|minimal|small|short|no|without(?:_a|_much)?(?:_of_a)?)_(?:big_|long_)?)?detours? break_up out_of_(?:my|our|the)_way (?:off|near|beside)_the_(?:route|road|motorway|highway) pull(?:ing)?_over`,
    "沿途|沿路|路上|顺路|途中|中途|(?:不要|不用|别)?绕太?[路远]",
  ),
  meeting: either(
    "half-?way midway in_between fairest equidistant central_(?:spot|place|point) (?:the_)?middle midpoint (?<!a_)meet(?:ing)?(?:_?up)? get_together",
    "中间|中点|[见碰会]面|碰头|聚[餐会一聚]?聚?|折中|最?公平",
  ),
  itinerary: either(
    "itinerar(?:y|ies) day_by_day day[_-]trip (?:plan|schedule)_(?:a|my|our|the)_(?:full_)?day",
    "行程|攻略|怎么玩",
  ),
  currency: either("currency money", "货币|什么钱|币种"),
  capital: either("capital(?:_city)?", "首都"),
  language: either("(?:official_|main_)?languages? sp(?:eak|oken)", "(?:官方)?语言|说什么话"),
  "time zone": either("time_?zone", "时区"),
  population: either("population how_many_people(?:_live)? inhabitants", "(?:多少)?人口|多少人"),
  tolls: either(
    "(?:avoid(?:ing)?|no|without|skip(?:ping)?)_(?:the_|any_|all_|paying_)?toll(?:s|_roads?)? toll-free",
    "(?:不走|避开|不要|不想走)收费(?:公路|路段|站|路)?|避免收费",
  ),
  highways: either(
    "(?:avoid(?:ing)?|no|without|or|and)_(?:the_|any_)?(?:highway|motorway|freeway)s?",
    "(?:不走|避开|不上)高速(?:公路)?",
  ),
  openNow: either("(?:currently|still)_open", "(?:正在|还在?)(?:营业|开着|开门)"),
  cheaper: either(
    "cheaper costs?_(?:me_|us_)?less less_expensive better_value",
    "(?:更|比较|哪个)?(?<!最)(?:便宜|划算|省钱)(?![一点的些])",
  ),
  faster: either(
    "faster quicker sooner saves?_(?:me_|us_)?time takes?_less_time",
    "(?:更|比较|哪个)?(?<!最)(?:快|省时间?)",
  ),
  cheapest: either("cheapest least_expensive lowest[_-](?:priced?|fare)", "最便宜|最低价|价格最低"),
  earliest: either(
    "earliest (?:first|next)(?=_(?:direct_)?(?:train|flight))",
    "最早|下一[班趟]|第一[班趟]",
  ),
  latest: either("latest last(?=_(?:direct_)?(?:train|flight))", "最晚|最后一[班趟]|末班"),
  fastest: either("fastest quickest", "最快"),
  nearest: either("nearest closest", "最近"),
  rated: either(
    "(?:best|top|highest)[_-](?:rated|ratings?|reviewed) by_ratings?",
    "评分最高|评价最[好高]",
  ),
  popular: either(
    "most[_-](?:popular|visited|reviewed|famous) by_(?:reviews|popularity) most_reviews",
    "最受欢迎|最热门|人气最[高旺]|最有名|最火",
  ),
  top: either(
    "top best must[_-](?:see|visit|try) (?:can't|not|shouldn't)_miss unmissable",
    "排行榜?|排名|榜单|最好|最值得|必[去吃看玩]",
  ),
  direct: either(
    "direct non-?stop no_(?:changes|transfers|layovers|stops) without_(?:changing|changes|a_change|transfers)",
    "直飞|直达|不用?[换转][乘车机]",
  ),
  walking: either("walk walking on_foot", "步行|走路|走过去"),
  bicycling: either("bike bicycle cycle cycling", "骑车|骑行"),
  transit: either(
    "public_trans(?:port(?:ation)?|it) by_(?:bus|metro|subway)",
    "公交|地铁|公共交通",
  ),
  wind: either("windy? winds", "风速|风大|刮风|大风"),
  humidity: either("humid(?:ity)?", "湿度"),
  weather: either(
    `weather forecasts? temp(?:erature)?s? rain(?:s|y|ing|coat)? snow(?:s|y|ing|fall)? sunny sunshine cloud(?:s|y) overcast storm(?:s|y)?
     hot(?:ter)? cold(?:er)? warm(?:er)? chill(?:y|ier) fog(?:gy)? temperate freezing umbrella degrees highs?_and_lows? boiling`,
    "天气预报|天气|气温|温度|下不下雨|下雨|下雪|有雨|带伞|多少度|几度|冷不冷|热不热|[冷热]吗",
  ),
  flights: either("flights? fly flying planes? air airplane airfares?", "机票|航班|飞机|飞往|飞"),
  trains: either("trains? rail", "火车票?|高铁票?|动车|车次|列车"),
  route: either(
    "how_far(?:ther)? how_long (?:how_many_)?hours how_much_(?:time|farther|further) distance directions? navigate kilomet(?:er|re)s km miles (?:travel|driving|drive)_time duration eta",
    "多远|多久|多长时间|怎么走|导航|距离|多少公里|几个?小时|用时|里程",
  ),
  driving: either("route drive driving by_car road_trip", "路线|开车|驾车|自驾"),
  book: either(
    "book booking booked reserve reservations? buy buying purchase purchasing order",
    "预[订定约]|订|购?买",
  ),
};
export type Cue = keyof typeof CUES;

const VERB = String.raw`\b(?:book|reserve|buy|purchas\w+|order|rent|hire|(?:mak\w+|get|need|like|want)(?: \w+){0,3} (?:reservation|booking))\b`;
const RIDE = String.raw`(?:taxi|cab|uber|lyft|limo|rental (?:car|vehicle)|car rental)\b`;

/** Actions that no tool has, by the look-up that each is most like. */
export const ACTIONS = {
  route: new RegExp(
    String.raw`\b(?:get|getting|call|need|order|book|booking|want|send|hail|reserve|set me up|arrange|like)\b[^.?!]{0,30}\b${RIDE}|\b(?:rent|hire|reserve|book)(?:ing)?\b[^.?!]{0,20}\b(?:car|vehicle|ride)\b|[叫订约打](?:一?[辆个])?(?:出租车|网约车|车)(?![去到要票])`,
    "i",
  ),
  timetable: new RegExp(
    String.raw`${VERB}[^.?!]{0,40}\b(?:tickets?|flights?|trains?|bus|seats? on)\b|(?:预[订定]|订|买)[^。？！，]{0,15}票`,
    "i",
  ),
  place: new RegExp(
    String.raw`^\W*(?:please )?book\b.*\b(?:at|for|in)\b|${VERB}[^.?!]{0,40}\b(?:table|restaurant|hotel|rooms?|house|apartment|dinner|lunch|bar|pub|cafe|bistro|brasserie|spot|seats?)\b|\b(?:make|need|like|want)\b[^.?!]{0,25}\breservations?\b|(?:预[订定约]|订)[^。？！，]{0,15}(?:酒店|房|餐厅|餐馆|位|桌)`,
    "i",
  ),
};

/** With one of these, a word such as "book" is no order: the query asks what there is, or about a booking. */
export const NO_ORDER =
  /\bavailab|\b(?:what|which|how|when|where|why|options|whether|if|booked|cancel\w*|confirm\w*|check\w*|search\w*|find\w*|look(?:ing)? (?:up|for)|show|recommend\w*|suggest\w*|compare|take reservations|accept\w*|before|don't|not|my (?:\w+ )?(?:booking|reservation|order))\b|\b(?:do i|does|is it|is there|are there)\b|吗|哪|怎么|推荐|查/i;

/** Phrases that say nothing, though one of their words alone might. */
export const EMPTY_PHRASES = either(
  `right(?:_now)? at_the_moment (?:my_)?current_(?:location|position|place|spot) my_(?:location|area) by_road thank_you out_of_town
   close_by close_to_me (?:a|per)_(?:night|person|head) in_(?:total|all) (?:motorway|highway) before_you_(?:settle|decide|commit)
   (?:fuel|petrol|charging)_station (?<=[§¤]\\s+)stations? a_head on_(?:average|the_map) can't_decide that's`,
  [
    "[你您]好|请问|请|麻烦|帮忙|帮|给|我们|我|你|大家|想要|打算|准备|计划|想|需要|要|查询|查查|查|看看|看|找找|找|搜索|搜|推荐|告诉|知道|列出|列|对比|比较|安排|规划|制定|做|设计|排",
    "一下|一[个家些趟班份]|几[个家]|有没有|有什么|有哪些|哪些|哪里|哪儿|哪几?[个家趟班种]|尽量|什么|怎么样|如何|多少钱|多少|会不会|可以|能|会|有|是|在|从|到达|抵达|到|去|至|离|坐|乘",
    "现在|目前|这里|那[里边儿]|当地|附近|周边|单程|大概|大约|谢谢|出发|分别|各自|还是|还|顺便|另外|然后|以及|并且|而且|和|跟|与|或者|途经|经过|经|路过|走|开|全程|总共|一共|每晚|一晚|人均|价格|票价|地方|位置|合适|方便|适合|公平|不错|好吃|比较好|好一?点|朋友|同事|旅[游行]|出差|参观|游览|逛逛?|玩|住|包[含括]|使?用|属于|决定之?前|门票|之间|一起|主要|喜欢|站|店|馆|(?<=¤ )房|饭",
    "就行|左右|哪座|城市|各|选|一拨|怎么|大致|带|得|最好|应该|可不可以|能不能|能否|是否|此刻|那天|一?点儿?|情况|信息|一次|下",
    "[的吗呢吧啊呀了个家再也都就说些那好人哦嘛哈]",
  ].join("|"),
);

/** These change what is asked wherever they stand, and no request has a slot for them. */
export const TELLING_WORDS = new RegExp(
  `^(?:${`return\\w* round\\w* back economy class premium airlines? airways refund\\w* baggage luggage bags? layovers? changes? transfers? stopovers? terminal gate status
  delay\\w* late cancel\\w* platform visa passport vaccin\\w* plugs? exchange convert rate tip\\w* insurance traffic accidents? speed toll\\w* bus\\w* ferry taxi cab uber subway metro
  pets? dogs? wifi pool spa smok\\w* wheelchair accessible outdoor\\w* patio views? music alcohol liquor menu phone number address reviews? hours open\\w* clos\\w* free luxury expensive
  upscale fancy pricey moderate\\w* inexpensive economical average stars? rooms? nights? house apartment salon dentist events? concerts? games? recipe\\w* cook\\w* calories
  sunrise sunset pollen quality celsius fahrenheit yesterday last past ago next weeks?\\w* months? years? seconds? minutes? not no never don't except instead only
  child\\w* kid friendly reasonabl\\w* budget\\w* than alert notify cars? table truck home work office school airport station beach alarm set play remind\\w* add send email translat\\w* mean\\w* say word why who\\w* dollars? bucks pounds? yen cheaper higher lower
  two four five six seven eight nine ten twenty half`
    .split(/\s+/)
    .join("|")})$`,
  "i",
);

export const PLAIN_WORDS: ReadonlySet<string> = new Set(
  `a an the i i'm im i'd id i'll i've me my myself we we're we'd we'll us our you your it it's its they them their is are am be been being was will would
can could should shall may might do does have has had got there there's here what what's whats which who how how's when where where's that's
if whether and or but so that this these those some any anything something to for from in on at of by with about around near nearby between into out up via through over
please pls plz kindly thanks thx cheers hi hello hey ok okay well oh also too then plus actually again ideally preferably roughly approximately quick quickly question sorry olly alexa
need needs needed want wants wanted wanna like love prefer wish hope hoping look looks looking find finding found search searching seek seeking check checking
show tell give get gets getting see seeing know list let help helping assist assistance able mind curious wonder wondering think thinking remind ask pull put together work figure
going go goes gonna take takes taking leave leaves leaving depart departs departing departure heading headed head travel traveling travelling catch ride
arrive arrives arriving arrival land lands landing reach pass passing stop stops stopping start starts starting come coming comes run runs running live lives based
trip journey visit visiting visits planning plan plans spend spending stay staying interested trying try available availability option options ticket tickets fare fares time times
schedule timetable now currently current soon later expected expect supposed predicted report conditions information info details outside area city town country centre center downtown
good nice great fine decent cheap affordable reasonable lovely tasty delicious fun cool interesting local popular worth convenient fair fairly equally easy suitable
recommend recommends recommendation recommendations suggest suggestion suggestions idea ideas place places somewhere spot spots point kind sort thing things way ways
really just much many more most very cost costs price prices priced pay budget total overall away car one ones make locate locating needing as all each both either other
friend friends colleague colleagues family partner wife husband sister brother parents cousin team everyone everybody three respectively business meal grab bite hungry starving
use used uses using people compare comparison versus vs than chance bring pack wear jacket coat high low highs lows feel feeling day pick choose choice rank ranking ranked name
include including includes mostly mainly focus focused lots few couple sure possible exactly during while once off enjoy keen keep charge fill refuel first hold location become meeting still anywhere altogether up lol ugh gimme listing officially relaxed basically grateful own kids children mates`.split(
    /\s+/,
  ),
);
