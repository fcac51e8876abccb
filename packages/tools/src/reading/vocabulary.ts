// The words that requests are made in.

/** What stands where something was read: a sort of place or a service, a place, or anything else. */
export const [THING, SPOT, MARK] = [" ¤ ", " ¶ ", " § "];

/** English words or phrases with `_` for their spaces, or a Chinese pattern. */
export const either = (words: string, chinese = "(?!)") =>
  new RegExp(
    `\\b(?:${words.trim().split(/\s+/).join("|").replaceAll("_", " ")})\\b|${chinese}`,
    "gi",
  );

/** Free wordings, and the same in words that the other tables have. */
// biome-ignore format: one wording a line
export const REWORDINGS: [RegExp, string][] = [
  [either("(?:one|1)[_-]?way good_(?:morning|afternoon|evening) (?:morning|breakfast)_(?:to|till|until|through)_(?:night|evening|dinner)", "[早晚]上好|从早到晚|一下(?=周|星期|午)|的话|(?<=[高低宜好近远快])一(?=点)"), ""],
  [/ ?(?:[–→>]|->) ?(?=\p{L})(?<=\p{L}\S{1,2}|\p{L} \S+ )| - (?=\p{Lu})(?<=\p{Lu}\p{Ll}+ - )/gu, " to "],
  [either("open_(?:right_)?now"), "still open"],
  [/现在还?(?=营业|开[着门])/g, "正在"],
  [either("(?:stay|keep)(?:ing)?_(?:off|away_from|clear_of) steer(?:ing)?_clear_of dodg(?:e|ing) (?:don't_want|rather_not|refuse|not)_(?:to_)?(?:pay|use|take)(?:ing)?(?=_(?:any_|the_)?(?:toll|motorway|highway))"), "avoid"],
  [either("(?<=(?:where|anywhere|somewhere|place)_(?:\\w+_){1,2})(?:re)?charge(?=\\W*$|,|_(?:on|up|between|along|en)) (?:re)?charge_(?:an?|my|the|our)_(?:EV|tesla|(?:electric_)?car) (?:EV|electric_car|fast)_charg\\w+(?:_(?:point|station|stop)s?)? charging_(?:point|stop)s?", "充电桩|充个?电"), " charger "],
  [either("(?:fill|top)_up(?:_(?:the|my)_(?:tank|car))? fill_(?:the|my)_tank refuel (?:filling|service)_stations? diesel", "加个油"), " petrol "],
  [either("(?<=(?:somewhere|anywhere|places?|where)_(?:\\w+_){0,2})(?:sleep|crash) (?<=(?:a|double|single)_)(?:room|bed) motel overnight_(?:stop|stay) (?:stop|stay)_(?:overnight|the_night)", "旅[馆店]|住的地方|住哪[里儿]?|过夜"), " hotel "],
  [either("b&b bed_and_breakfast", "青年?旅[舍社]?|客栈"), " hostel "],
  [either("(?<=(?:somewhere|anywhere|places?|where)_(?:\\w+_){1,2})park"), "parking"],
  [/\b(coffee|tea|pizza|noodle|grocery|ramen) (?:shop|house|store|joint)(s?)\b/gi, "$1$2"],
  [/\bcafé|\bespresso|\bbrunch/gi, "cafe"],
  [either("eater(?:y|ies) supper a_(?:quick_)?bite(?!_to) a_meal", "用餐|[午晚]餐|[午晚]饭|馆子"), " restaurant "],
  [either("(?:wine|cocktail)_bars? (?<=(?:and|of|love|like)_)wine beers? cocktails pints?", "啤酒|夜生活|喝一杯|小?酒馆"), " bars "],
  [either("art_(?:museums?|galler(?:y|ies)) (?<!modern_|street_)art (?<=(?:and|[,+&:]|love|like|into|in|on|of|for|with|mostly)_)history(?!_museum)(?:_and_culture)? culture", "艺术|历史文化|历史(?!建筑|古迹|博物)|人文|文化|看展"), " museums "],
  [either("architecture monuments? (?:historic(?:al)?|ancient|tourist|famous)_(?:sites?|buildings?|spots?) ruins", "(?:古|历史)?建筑|(?:名胜|历史)?古迹|名胜"), " sights "],
  [either("must[_-](?:sees|dos) highlights (?:things|places|spots)_to_(?:see|visit)", "(?<=(?:值得|必)[去看玩]的)地方"), " top sights "],
  [either("what_(?:should|must)_(?:i|we)_(?:\\w+_)?see what_to_see"), "top sights"],
  [either("nature green_spaces? greenery", "自然风光|大?自然|园林"), " parks "],
  // A place keeps the same hours on every day.
  [either("open_(?:on_)?(?:mon|tues|wednes|thurs|fri|satur|sun)days?(?!_(?:morning|afternoon|evening|night))"), ""],
  [either("foodies?"), "food"],
  [either("(?<=(?:and|love|like)_)views"), "viewpoints"],
  [either("night(?=_(?:train|flight|bus))"), "overnight"],
  [either("thru"), "through"],
  [either("ppl"), "people"],
  [either("wknd"), "weekend"],
  [either("rn"), "now"],
  [/市中心/g, " centre "],
  [/聚餐/g, "聚 restaurant "],
  [/起飞/g, "出发"],
  [either("fancy(?=_(?:an?|some)\\b)"), "want"],
  [either("(?:nice|lovely|decent)_(?:out|outside) what_(?:should_i|to)_wear"), "weather"],
  [either("(?:(?:use|take|accept|pay_(?:in|with)|on|bring|need)_(?:the_)?(?:euros?|francs|crowns|dollars))(?:_or_(?:the_)?[a-z]+(?=_in|\\W*$))? pay_(?:with|in)(?=_in|_there|\\W*$) (?:what|which)_(?:cash|banknotes)", "[用收](?:的是)?欧元"), "currency"],
  [either("24_hours(?=_in|_to|_layover) (?:a|one)_(?:(?:free|full|whole|single|spare|perfect|relaxed|lazy)_)+day a_day(?=_(?:in|out|of|to_(?:spend|kill|explore))) one_day"), "1 day"],
  [either("48_?h(?:ou)?rs a_couple_of_days(?=_in)"), "2 days"],
  [either("72_hours (?:a_)?long_weekend"), "3 days"],
  [either("(?<=^|a_)non-?stop(?!.*(?:train|fl[iy]))"), "direct flight"],
  [either("(?<=(?:fastest|quickest|best|which)_)road which_way"), "route"],
  [either("(?:an?|my|our)_\\d\\d?[_-]years?[_-]olds?"), "kids"],
  [either("pub_(?:lunch|dinner|meal)"), "pub"],
  [either("(?<=^|[,.]_|a_)day_plan"), "1 day plan"],
  [/\b(?:ICE|AVE)\b|\b(?:Frecciarossa|Railjet|Thalys|Amtrak)\b/g, "train"],
  [either("instead_of rather_than compared_(?:to|with)"), "versus"],
  [either("set(?:ting)?_(?:off|out)"), "leave"],
  [/中[间途](?=[想要]*(?:经|途经|路过))/g, ""],
  [either("(?<!the_)(?:within_)?walking_distance"), "within a 15 minute walk"],
  [either("as_early_as_possible as_soon_as_possible asap soonest", "越早越好|尽早"), " earliest "],
  [either("as_cheap(?:ly)?_as_possible the_cheaper_the_better", "越便宜越好"), " cheapest "],
];

const SERVICE =
  "(?=_(?:direct_|non-?stop_|available_|possible_)?(?:train|flight|plane|departure|one|service|connection|rail|eurostar|tgv|shinkansen))";

/** Before a cue that takes in any words: a limit among them would be lost. */
const NO_FIGURE = String.raw`(?![^,.?]*\b(?:hours?|min(?:ute)?s?|kms?|kilomet\w+|miles?|euros?)\b)`;

/** What a word or a phrase asks for. They are taken in this order, so the longer ones come first. */
export const CUES = {
  confirm: either(
    "(?:check|confirm)_with_me ask_me_(?:first|before) run_(?:it|that|your_\\w+)_(?:by|past)_me",
    "[先再]?[跟和与]我确认|先问问?我",
  ),
  along: either(
    `(?:don't|not|without|no|rather_not|hate)${NO_FIGURE}(?:_[a-z']+){0,5}_(?:detour\\w*|stray\\w*|far_(?:from|off)|out_of_(?:my|our|the)_way)
     along(?:_(?:the|my|our)_(?:way|route|road|drive))? en_route (?:on|during)_(?:the|my|our|that)_(?:way|route|road|drive|trip|journey)
     (?:only_an?_)?(?:(?:little|minimal|small|short|no|without(?:_a|_much)?(?:_of_a)?)_(?:big_|long_|huge_|major_)?)?detour(?:s|ing)? break_(?:up|the_(?:journey|drive))
     (?:(?:not|without)_(?:\\w+_){0,3})?(?:out_of_(?:my|our|the)_way|(?:off|near|beside|close_to|from|leaving)_(?:the|my|our)_(?:main_)?(?:route|road|motorway|highway|autobahn)(?=\\W*$|[,.?]|_(?:from|between|under|for|and)))
     off[_-]route pull(?:ing)?_over pit_stop roadside`,
    "沿途|沿路|沿线|这?[半一]?路上|顺[路道]|途中|中途|半路|(?:不要|不用|不想|别|少|不)?绕[得的]?太?多?[路远]路?",
  ),
  meeting: either(
    `(?:each|both|all)_(?:travel|drive)s?_(?:about_|roughly_)?the_same split(?:s|ting)?_the_(?:drive|distance|journey|difference|trip|travel)(?:_evenly|_fairly)? (?:neither|none_of_us|no_?one|nobody)${NO_FIGURE}(?:'s|_[a-z']+){1,8} half[_-]?way midway in_between fair(?:est)? equidistant central_(?:spot|place|point|location) (?:the_)?middle(?:_ground)? mid-?point
     (?:same|equal|similar)_(?:distance|drive|journey|travel_time|trip) equally_(?:far|close|convenient|easy) (?:central|convenient|easiest|works?|best)(?=_(?:\\w+_){0,2}(?:for|to)_(?:us_)?(?:all|every|both))`,
    "中间点?|居中|中点|折中|最?公平|(?:距离|路程|远近)都?差不多|(?:两边)?都(?:比较)?方便|都不太?远",
  ),
  meet: either(
    "meet(?:ing|s)?(?:[_-]?up)? get[_-]together gather reunion rendezvous catch[_-]up converge",
    "[见碰会]个?面|碰个?头|聚[餐会一聚个]?聚?|[汇会集]合|约(?=个|在|饭)",
  ),
  itinerary: either(
    "itinerar(?:y|ies) day[_-]by[_-]day day[_-]trip (?:plan|schedule)_(?:out_)?(?:a|my|our|the)_(?:full_)?day",
    "行程|攻略|怎么[玩逛]|(?:游玩|游览|旅[游行])(?:路线|计划)|(?<=§ )路线",
  ),
  "time difference": either("time_difference (?:how_many_)?hours_(?:ahead|behind)", "时差"),
  plug: either("(?:power_)?(?:plugs?|sockets?|outlets?|adapt[eo]rs?)", "转换插头|插[头座]"),
  "emergency number": either(
    "emergency_(?:phone_|services_)?number number(?=.*(?:ambulance|emergenc)) ambulance",
    "(?:急救|紧急|救护车)(?:电话)?(?:号码)?",
  ),
  "driving side": either(
    "(?:side_of_the_road|side)(?:_do_\\w+_drive)? drive_on(?:_the_(?:left|right)(?:_or_(?:the_)?right)?|(?=_in|\\W*$))",
    "(?:开车|行车)?是?靠(?:[左右]|哪)[边侧]?(?:行驶|开车?)?",
  ),
  "calling code": either("(?:calling|diall?ing|country|phone)_code", "(?:国际|电话)*区号"),
  currency: either(
    "currenc(?:y|ies) (?<=(?:what|which|of|own|local|their)_)money money(?=_(?:is_used|do|in|of))",
    "货币|什么钱|币种",
  ),
  capital: either("capital(?:_city)?", "首都"),
  language: either(
    "(?:official_|main_)?languages? sp(?:eak|oken)",
    "(?:官方)?语言|[说讲]什么[话语]言?",
  ),
  "time zone": either("time_?zone", "时区"),
  population: either(
    "population how_many_(?:people(?=_(?:live|are|does|in|call))|residents) inhabitants",
    "(?:多少)?人口|多少人",
  ),
  tolls: either(
    "(?:avoid(?:ing|s)?|no|without|skip(?:ping)?|or|and)_(?:the_|any_|all_|paying_|using_)*toll(?:s|_roads?)? toll[_-]free",
    "(?:不[想要]?[走交付]?|避[开免]|别走)(?:收费(?:公路|路段|道路|站|路|的路)?|过路费)",
  ),
  highways: either(
    "(?:avoid(?:ing|s)?|no|without|skip(?:ping)?|or|and)_(?:the_|any_|all_|using_)*(?:highway|motorway|freeway|autobahn)s? back_roads(?:_only)?",
    "(?:不[想要]?[走上]|避开|别走)高速(?:公路)?",
  ),
  road: either("(?:motorway|highway|autobahn|freeway)s?", "高速(?:公路)?"),
  station: either(
    "(?:(?:main|central|train|railway)_)+station (?<=the_)station centraal hbf hauptbahnhof centrale",
    "(?:中央)?火?车站|高铁站",
  ),
  centre: either("(?:(?:city|town)_)?cent(?:re|er) downtown central(?:ly)?"),
  openNow: either("(?:currently|still)_open", "(?:正在|还在?)(?:营业|开着|开门)"),
  cheaper: either(
    "cheaper (?:kinder|easier|lighter)_(?:to|on)_(?:my|the|our)_(?:wallet|budget|pocket) costs?_(?:me_|us_)?less less_(?:expensive|money) better_(?:value|deal) more_(?:affordable|expensive|economical) saves?_(?:me_|us_)?(?:more_|any_)?(?:money|anything|much)",
    "(?:更|比较|哪个)?(?<!最)(?:便宜|划算|省钱|实惠)(?![一点的些])|(?:价格|票价|花费|费用)更?[低少]",
  ),
  faster: either(
    "faster quicker sooner saves?_(?:me_|us_)?(?:any_|more_)?time takes?_(?:less_time|longer) there_first",
    "(?:更|比较|哪个)?(?<![最尽])(?:快|省时间?|(?:用时|时间)更?[短少]|先到)",
  ),
  cheapest: either(
    "cheapest least_expensive most_affordable lowest[_-](?:priced?|fare|cost)",
    "最便宜|最低价|[价票][格价]最低|最省钱|最划算",
  ),
  earliest: either(`earliest (?:first|next)${SERVICE}`, "最早|下一[班趟]|第一[班趟]|首班"),
  latest: either(`latest last${SERVICE}`, "最晚|最后一[班趟]|末班"),
  fastest: either(`fastest quickest shortest${SERVICE}`, "最快|(?:用时|耗时|时间)最[短少]"),
  nearest: either("nearest closest", "最近的?(?=\\s*¤)|最近$"),
  rated: either(
    "(?:best|top|highest|most_highly)[_-](?:rated|ratings?|reviewed|reviews) by_ratings?",
    "评分最高|(?:评价|口碑)最[好高]|按评分|评分(?=排|\\s*§)",
  ),
  liked: either(
    "(?:good|great|decent|solid)_(?:reviews|ratings?) (?:well|highly)[_-](?:rated|reviewed)",
    "评[分价](?:高一?点?|不错|好)",
  ),
  popular: either(
    "most[_-](?:popular|visited|reviewed|famous) by_(?:reviews|popularity) most_reviews",
    "最受欢迎|最热门|人气最[高旺]|最[有著出]名|最火",
  ),
  top: either(
    "top best greatest finest prettiest nicest must[_-](?:see|visit|try|do) (?:can't|cannot|not|shouldn't|mustn't)_(?:i_|we_|to_)?(?:be_)?miss(?:ed)? unmissable",
    "排行榜?|排名|榜单|最[好棒](?:[吃玩]|(?=的))|最值得|必[去吃看玩逛]|必打卡|不[能可容]错过",
  ),
  direct: either(
    `(?:only_)?(?:direct(?:ly)?|non[_-]?stop)(?:_only)? (?:no|without(?:_any|_a)?)_(?:chang(?:es?|ing)|transfers?|layovers?|stops|stopovers?|connections?)
     (?:don't_want|without_having|not)_to_change`,
    "直飞|直达|不[用要想]?(?:[换转][乘车机]|中转)",
  ),
  walking: either("walk walking on_foot", "步行|走路|走过去"),
  bicycling: either("bike biking bicycle cycle cycling", "骑(?:自行)?车|骑行"),
  transit: either("public_trans(?:port(?:ation)?|it) by_(?:metro|subway)", "公交车?|地铁|公共交通"),
  bus: either("bus(?:es)? coach", "大巴|巴士|长途汽车"),
  wind: either("windy? winds breezy", "风速|风力|风大不大|风大|刮风|大风"),
  humidity: either("humid(?:ity)?", "湿度"),
  weather: either(
    `weather fore?casts? temp(?:e?rature)?s? rain(?:s|y|ing|coat|fall)? snow(?:s|y|ing|fall)? sunny sunshine cloud(?:s|y) overcast (?:thunder)?storm(?:s|y)?
     hot(?:ter)? cold(?:er)? warm(?:er)? chill(?:y|ier) fog(?:gy)? temperate freezing umbrella brolly degrees highs?_and_lows? boiling
     dry wet drizzle (?<=of_|any_)showers sunscreen (?<=(?:need|bring|pack|wear|take)_an?_(?:\\w+_)?)(?:jacket|coat|jumper|sweater)`,
    "天气预报|天气|(?:最[高低])?(?:气温|温度)|下不下[雨雪]|[下降有][雨雪]|带雨?伞|多少度|几度|冷不冷|热不热|[冷热]吗|多[冷热]|晴天|穿什么(?:衣服)?|厚?外套|羽绒服",
  ),
  flights: either(
    "flights? fly flying flies planes? air airplane airfares?",
    "机票|航班|飞机票?|飞往|飞",
  ),
  trains: either(
    "trains? rail eurostar tgv shinkansen",
    "火车票?|高铁票?|动车|车次|列车|新干线|欧洲之星",
  ),
  route: either(
    `how_far(?:ther)? how_long (?:how_many_)?hours how_much_(?:time|farther|further) distance directions? navigate kilomet(?:er|re)s kms? miles
     how_(?:do|can|would|should)_(?:i|we)_get(?=_(?:to|from)(?!.*(?:train|flight))) mileage (?:travel|driving|drive|journey)_times? duration eta`,
    "多远|多久|多长时间|多少时间|怎么[走开]|导航|距离|多少公里|公里数|几个?小时|[用耗]时|里程|车程|路程",
  ),
  driving: either(
    "route drive driving (?:or(?:_the)?|vs|tak(?:e|ing)_(?:my|our|the))_car(?=\\W*$|[,?.:]|_(?:from|or|vs|to|for|be|and)) by_car car(?=_(?:or|vs|versus)|(?:,|_is|_be)_+[§¤]) road[_-]?trip",
    "路线|开车|驾车|自驾",
  ),
  book: either(
    "book booking booked reserve reservations? buy buying purchase purchasing order",
    "预[订定约]|订|购?买",
  ),
};
export type Cue = keyof typeof CUES;

// biome-ignore format: a plain list
export const TOPICS = [
  "currency", "capital", "language", "time zone", "population", "time difference",
  "plug", "emergency number", "driving side", "calling code",
] as const;
export const WEATHER = ["weather", "wind", "humidity"] as const;
export const SERVICES = ["flights", "trains"] as const;
export const WAYS = ["route", "driving", "walking", "bicycling", "transit", "bus"] as const;

/** With a length of stay or a day, these ask for a plan. */
export const PLANS =
  /\b(?:plan(?! (?:to|on)\b)|schedule|agenda|programme|(?:map|sketch|lay|work) out|spend (?:it|them|the|my|our|a|\d)|what (?:should|can|could|to) (?:i |we )?do|fill (?:it|the|my|our)|organi[sz]e)\b|安排|规划|制定|日游|排一?[下个]/i;
/** A clause with one of these asks for something. */
export const SEEKS =
  /\b(?:find|search|look|recommend|suggest|need|want|like|love|fancy|after|show|tell|give|list|check|where|what|which|how|any|near|closest|around|local|best|good|top|cheap|under|will it|is (?:it|there))|[?？§]|[找查哪吗啥]|推荐|什么|有没有|附近|多[少远久]|怎么|想[吃喝住]/i;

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
  /\bavailab|\b(?:what|which|how|when|where|why|options|whether|if|booked|cancel\w*|confirm\w*|check\w*|search\w*|find\w*|look(?:ing)? (?:up|for)|show|recommend\w*|suggest\w*|compare|take reservations|accept\w*|before|don't|not|my (?:\w+ )?(?:booking|reservation|order))\b|\b(?:do i|does|is it|would it|is there|are there)\b|吗|哪|怎么|推荐|查/i;
