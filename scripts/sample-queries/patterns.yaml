# Model-written sentence patterns for datasets/sample-queries.jsonl. {name} takes one of the
# slot's values, which stand between bars, and a different one each time that it recurs.
slots:
  city: Lisbon|Porto|Madrid|Seville|Lyon|Marseille|Turin|Naples|Munich|Hamburg|Vienna|Prague|Krakow|Oslo|Bergen|Dublin|Glasgow|Athens|Istanbul|Cairo|Nairobi|Accra|Mumbai|Hanoi|Osaka|Seoul|Perth|Auckland|Denver|Austin|Montreal|Lima|Bogota|Santiago
  country: Vietnam|Kenya|Peru|Iceland|Morocco|Japan|Brazil|Georgia|Jordan|Nepal|Canada|Tanzania|Albania|Mexico
  day: today|tomorrow|on Monday|on Wednesday|on Friday|this Saturday|next Sunday|on March 14|on June 2|on the 21st|next week
  hour: 6 am|7:30|9 am|noon|2 pm|4:45 pm|6 pm|8 pm|10:15 pm
  n: two|three|four|five|six|2|3|4
  price: $60|$120|$250|€45|€90|€300|£80|£150
  spot: the central station|the airport|the old harbour|the cathedral|the university|the convention centre|the stadium|the flower market|the city hospital|the castle
  food: ramen|tapas|vegan|Lebanese|seafood|Georgian|barbecue|Thai|halal|dim sum|Peruvian
  need: a pharmacy|an ATM|a petrol station|a charging station|a supermarket|covered parking|a bike shop
  perk: with a pool|with breakfast|with parking|that takes pets|with wheelchair access|rated four stars or more|with a kitchen
  seat: nonstop|in economy|in business class|with a window seat|refundable|without an overnight stop
  venue: the Copper Pot|Casa Lume|Blue Heron|Trattoria Nove|the Salt House|Maison Verte
  code: LH441|BA2490|TP1352|AF1180|QR908|NH217|UA1523|EK73
  thing: a power bank|a violin|hiking poles|baby formula|a drone|a folding bike|olive oil
  phrase: '"where is the platform"|"no peanuts"|"the bill, please"|"I am lost"|"one more night"'
  language: Japanese|Italian|German|French|Spanish
  chore: water the ferns|renew the insurance|ring grandma|pay the rent|defrost the freezer|send the invoice
  genre: bossa nova|synthwave|delta blues|baroque|afrobeat|lo-fi|bluegrass
  dish: shakshuka|lentil soup|focaccia|pad see ew|plum cake|risotto
  topic: volcanoes|compound interest|the printing press|black holes|photosynthesis|chess openings|sourdough
  contact: ana@example.com|j.okafor@example.org|+44 20 7946 0958|(202) 555-0143
  zcity: 成都|杭州|西安|厦门|青岛|昆明|南京|长沙|哈尔滨|苏州|重庆|大连
  zday: 今天|明天|后天|周五|下周一|这个周末|5月3号
  zspot: 火车站|机场|老城区|会展中心|大学城|人民广场
  zfood: 川菜|粤菜|火锅|素食|烧烤|海鲜
  zn: 两|三|四|五

# Each group gives this many rows, from its patterns in turn.
groups:
  bookings:
    rows: 900
    patterns:
      - Book a flight from {city} to {city} {day}
      - I have to be in {city} {day}, what flights leave {city} before {hour}?
      - "{n} tickets on a flight {city} to {city} {day}, {seat}, under {price} each"
      - cheapest way to fly {city} - {city}, {seat}
      - Fly {n} adults to {city} {day}, {seat}, and then find a hotel {perk} near {spot} for under {price}
      - Hold a seat on a plane to {city} {day} and send the details to {contact}
      - Is there a train from {city} to {city} after {hour} {day}?
      - Get {n} seats on the train to {city} {day}, at most {price}
      - Any overnight bus between {city} and {city} {day}?
      - Reserve a hotel room in {city} for {n} nights, {perk}
      - We are {n} guests arriving in {city} {day}. Book a room {perk} for less than {price}
      - A table for {n} at {venue} {day} at {hour}
      - Rent a car in {city} {day} for {n} days, pick-up at {spot}
      - Send a taxi to {spot} at {hour} for {n} passengers
      - Change my flight {code} to one that leaves {day} after {hour}
      - Cancel my booking in {city} and rebook it {day} for {n} people
  discovery:
    rows: 480
    patterns:
      - Good {food} restaurant near {spot} in {city}?
      - Somewhere to eat {food} food in {city} {day}, cheap and fine for kids
      - Which hotels in {city} are close to {spot} and cost under {price}?
      - Looking for a hostel in {city} {perk}
      - What sights should I not miss in {city} if I only have {n} hours?
      - Where is the nearest place with {need}? I'm at {spot}
      - Find {need} on the way from {city} to {city}
      - A {food} place halfway between {spot} and {spot} for {n} people {day}
      - Suggest a getaway like {city} but quieter, for about {price} a day
      - What are the opening hours of {spot} in {city}?
      - How busy does {venue} get at {hour}?
      - Show {spot} of {city} on the map
  planning:
    rows: 380
    patterns:
      - Directions from {spot} to {spot} in {city}, avoiding tolls
      - Best metro route to {spot} in {city}, arriving by {hour}
      - How far is {city} from {city} by road?
      - Plan a trip of {n} days around {city} with museums and {food} food
      - Make an itinerary for {city} and {city}, {n} nights, starting {day}, on a budget of {price} a day, with children
      - Should I fly or take the train from {city} to {city} {day}?
      - I land in {city} at {hour}. Is that enough time to reach {spot} in {n} hours?
  live:
    rows: 280
    patterns:
      - Current temperature and wind in {city}, near {spot}
      - Will it rain in {city} {day} around {hour}?
      - Forecast for {city} {day}, and is there traffic towards {spot}?
      - How heavy is the traffic between {spot} and {spot} in {city}?
      - Is flight {code} to {city} delayed {day}?
      - Exchange rate for changing {price} in {country}
  rules-and-app:
    rows: 260
    patterns:
      - Does a citizen of {country} need a visa for {country}?
      - Can {thing} go in my hand luggage to {city}?
      - Any travel warning for {country} {day}?
      - Which adapter fits the sockets in {country}?
      - How do you say {phrase} in {language}?
      - What is the custom on tipping in {city}?
      - Set a price alert for {city} to {city} below {price}
      - Save an offline map of {city} on this device
  chinese:
    rows: 300
    patterns:
      - 订{zn}张{zday}从{zcity}到{zcity}的机票
      - "{zday}{zcity}去{zcity}的高铁还有二等座吗"
      - "{zcity}{zspot}附近有什么{zfood}餐厅，人均100元以内"
      - 想在{zcity}找个带早餐的酒店，{zday}开始住{zn}晚
      - "{zcity}{zday}会下雨吗"
      - 从{zspot}到{zspot}坐地铁怎么走
      - 帮我排一个{zcity}{zn}天的行程，带老人，预算3000元
      - "{zcity}有哪些适合孩子的景点"
  other-languages:
    rows: 180
    patterns:
      - Busco un vuelo barato de {city} a {city} para mañana
      - ¿Cómo llego al centro de {city} desde el aeropuerto?
      - Je cherche un hôtel pas cher à {city} pour demain
      - Quelle météo est prévue à {city} ce week-end ?
      - Wann fährt morgen ein Zug von {city} nach {city}?
      - Wie wird das Wetter am Wochenende in {city}?
      - "{city}で駅の近くの安いホテルを探しています"
  off-topic:
    rows: 520
    patterns:
      - Remind me to {chore} {day} at {hour}
      - Queue up some {genre} music for {n} hours
      - A recipe for {dish} that feeds {n}
      - Explain {topic} as if I were ten
      - Write {n} paragraphs on {topic} for my homework
      - Move {price} into my savings {day}
      - Put an appointment in my calendar {day} at {hour}
      - 放{zn}首适合{zday}听的歌
      - Pon una canción de {genre}

junk:
  [
    "",
    "   ",
    "null",
    "N/A",
    "???",
    "test test",
    "asdfgh",
    "xxxxx",
    "12345",
    "👍👍",
    "[object Object]",
    "https://example.com/a?b=1",
    "<br>",
    "...",
  ]
