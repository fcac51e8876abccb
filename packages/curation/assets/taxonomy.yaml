# The intents of travel, map and weather queries, three levels deep. Copy this file, edit it, and
# pass it with --taxonomy. With no model, the classifier learns from nothing but the keywords and
# examples below, all of them model-written.
#
# difficulty  of a query with no constraints: -1 the tools cannot do it, 0 it needs no tool,
#             1 one call, 2 a search and a choice, 3 and up a chain of calls
# keywords    between commas; case and an English plural do not matter, and the longest one wins.
#             ... stands for up to five words
# hints       keywords that count only in a query with no other
format: 1
intents:
  discovery:
    place-search:
      restaurants:
        description: Find somewhere to eat or drink
        difficulty: 1
        keywords: >-
          restaurant, resturant, restaraunt, eatery, diner, bistro, cafe, coffee shop, pub, bar,
          steakhouse, pizzeria, place to eat, somewhere to eat, something to eat, where to eat,
          eat out, to dine, dining, food place, find food, burger joint, grab a bite, 餐馆, 餐厅, 饭店, 饭馆,
          用餐, 吃饭, 美食, 就餐, 咖啡馆, 人均消费, 火锅, restaurante, comer, manger, essen gehen, レストラン, ラーメン屋,
          eateries, eating place, place ... eat, places to dine, somewhere ... eat,
          food recommendation, find ... restaurant, recommend ... restaurant, suggest ... restaurant,
          looking ... restaurant, search ... restaurant, spot ... lunch, place ... dinner,
          place ... lunch, out to eat, eat outside, restaurant ... serve, place that serves, 吃到, 想吃,
          菜, dine, eat somewhere, light bites
        hints: to eat, food, dinner, lunch, sushi, steak, taco, burger, tapas, seafood, hungry, cuisine
        examples:
          - Where can I get a decent bowl of ramen in Tulsa?
          - I am in the mood for Korean barbecue, find me something moderately priced
          - Recommend a well-rated spot for pizza downtown
          - Where do locals go for dumplings in this part of town?
          - I feel like Ethiopian food, anything decent in Leeds?
          - Can you help me find a quiet spot for lunch with my parents?
          - We're starving. Look for somewhere that still serves dinner
          - Suggest a seafood place with a terrace
          - I'd like to eat somewhere inexpensive around the harbour
          - 想找一家能吃到酸菜鱼的馆子
      lodging:
        description: Find somewhere to stay
        difficulty: 2
        keywords: >-
          hotel, hostel, motel, lodging, accommodation, guesthouse, airbnb, place to stay,
          somewhere to stay, find house, search house, vacation rental, campsite, 酒店, 宾馆, 民宿, 住宿, 旅馆,
          alojamiento, hôtel, unterkunft, ホテル, 旅館, find ... hotel, search ... hotel,
          looking ... hotel, look ... hotel, find ... room, search ... house, find ... house,
          holiday house, house ... stay, house ... rating, house ... laundry, place to sleep,
          hotel room
        hints: inn, resort, to stay
        examples:
          - Which hotels near the old town have a lift?
          - I am looking for a house where six of us can stay on our trip
          - Need a bed in Porto, nothing fancy
          - Search for a cabin with laundry and good reviews
          - Find me a four star room with a sea view
          - 有没有带健身房的住处
      attractions:
        description: Find sights and things to do
        difficulty: 1
        keywords: >-
          attraction, sightseeing, sight, landmark, things to do, interesting place, places to see,
          places to go, theme park, 景点, 游玩, 景区, 博物馆, 公园, 好玩, 名胜, museo, visitar, musée, visiter,
          sehenswürdigkeiten, 観光, historical spot, historic site, playground, places to check out,
          things ... can do, what to do in, to do and see, 转一转, 逛逛, 游览, fun things, stuff to do,
          do stuff, somewhere interesting, what can i do in, viewpoint, places to visit,
          what to visit, somewhere to visit, worth visiting
        hints: >-
          to explore, zoo, hiking, museum, tourist, something to do, something interesting,
          something fun, something cool, a park
        examples:
          - I would like to see a monument that is free to enter
          - What is worth seeing in Ghent on a grey afternoon?
          - I have spare time in town and want to see something historic
          - Any free galleries the children would enjoy?
          - Show me interesting spots around the lake
          - 带孩子去哪儿逛比较好
      services:
        description: Find a shop, fuel, parking or another everyday place
        difficulty: 1
        keywords: >-
          gas station, petrol station, charging station, atm, pharmacy, supermarket, grocery store,
          加油站, 停车场, 药店, 充电桩, 超市, farmacia, gasolinera, pharmacie, apotheke, tankstelle, コンビニ,
          go shopping, shopping mall
        hints: nearest, closest, nearby, near me, in my area, shop, store, mall, parking, 附近
        examples:
          - Is a late-night chemist open in this neighbourhood?
          - Where can I leave the car close to the stadium?
          - Find a laundrette within a mile of here
          - Which shops around the square sell umbrellas?
          - 这周围哪里能取钱
    spatial-search:
      along-route:
        description: Find a stop along a route
        difficulty: 3
        keywords: >-
          along the way, along the route, along my route, on my route, en route, rest stop, 沿途, 顺路,
          路上, de camino, sur la route, unterwegs, on the way to, on the way from
        hints: on the way
        examples:
          - Find a charger on the way from Lyon to Turin
          - Somewhere to stop for coffee along my route, without much of a detour
          - A playground on the way to the coast, and a restaurant after it
          - 去机场沿途有没有加油站
      meeting-point:
        description: Find a place that suits people who start from different points
        difficulty: 3
        keywords: >-
          meeting point, meet in the middle, fair for everyone, 中间位置, 碰头, 折中, a medio camino,
          mi-chemin, treffpunkt, midway between, halfway between, meet halfway
        examples:
          - Pick a cafe halfway between my office and her flat
          - Three of us live in different suburbs, where should we meet so that nobody travels far?
          - A restaurant midway between Delft and Leiden
          - 我们三个人住得很分散，找个中间位置碰头
    destinations:
      ideas:
        description: Choose where to travel
        difficulty: 2
        keywords: >-
          honeymoon, city break, 去哪玩, vacaciones, viajar, vacances, voyager, urlaub, reiseziel,
          where ... vacation, vacation ideas, vacation spot, travel suggestion, travel ideas,
          suggest ... trip, where ... travel, places to travel, place to vacation, plan a vacation,
          vacation destination, go on vacation, go for vacation, for a vacation
        hints: getaway, where should i go, 旅游, 旅行, 度假
        examples:
          - Where is warm in February and not too crowded?
          - Give me ideas for a long weekend abroad
          - Which island would suit a first trip with a baby?
          - 国庆想出去玩，推荐个人少的城市
    place-facts:
      details:
        description: Opening hours, reviews, crowds or the address of a known place
        difficulty: 1
        keywords: >-
          opening hours, open until, closing time, reviews for, reviews of, good reviews, the reviews,
          how busy, crowded, wait time, the wait, be seated, yelp, entrance fee, 营业时间, 开放时间, horario,
          horaires, öffnungszeiten, 営業時間, review, ratings for, ratings at, good ratings, bad ratings,
          people say about, people think of, people think about, critics say, do people like,
          feedback about, to wait, a wait, wait at, wait for a table, get seated, in line at,
          how packed, how crowded, opinions on, how is ... rated, reviews does, favorable reviews,
          restaurant ... reviews, 地址在, 地址是, 电话是, 的电话
        hints: 地址, 周边, 门票, busy
        examples:
          - When does the botanical garden shut on Sundays?
          - What do people say about the food at Casa Lume?
          - Will I have to queue long at that grill around seven?
          - How is that noodle house rated by its guests?
          - 那家店几点关门
      position:
        description: Where the user or a place is
        difficulty: 1
        keywords: >-
          current location, where am i, 我在哪, 地图, dónde estoy, wo bin ich, longitude, latitude,
          what city am i, what country am i, am i in, show ... where i am, tell me where i am,
          know where i am, what is my location, what are my coordinates, my coordinates,
          find my location
        hints: map, 位置, my location, gps, coordinates
        examples:
          - Which street am I standing on?
          - I'm lost, what part of the city is this?
          - Point out the ferry terminal on a map
          - 这里是什么地方
  planning:
    routes:
      directions:
        description: How to get from one place to another
        difficulty: 2
        keywords: >-
          direction, navigate, way to get, public transport, 路线, 导航, 怎么走, 怎么去, 地铁, 公交, cómo llego,
          cómo llegar, ruta, itinéraire, comment aller, wie komme ich, 行き方, how ... get to,
          how ... walk to, how ... drive to, guide me to, way to the, map out, how ... get from,
          direct me to, take me to, drive from ... via, avoid tolls, avoiding tolls, toll roads,
          avoid highways, avoiding highways, avoiding motorways, 地铁站, 坐地铁
        hints: get to, subway, metro, tram, fastest way, quickest way, shortest way, route
        examples:
          - Walk me from the cathedral to the river
          - How do I drive to the ski lift without paying tolls?
          - Take me to the north gate by bike
          - Which line do I change to for the university?
          - 从南站到大学城坐几号线
      travel-time:
        description: How far a place is, or how long the journey takes
        difficulty: 1
        keywords: >-
          how far, miles away, travel time, take me to get, take to drive, eta, 多远, 要多久, 多长时间能到,
          cuánto se tarda, wie weit, combien de temps pour aller, how long ... drive,
          how long ... get to, how long ... walk, how long ... trip, how much time ... reach,
          how many miles, will i arrive, will we arrive, how long ... ride, estimated time,
          how many minutes ... from, how long ... by car, how long ... by bus, how long ... to drive,
          take me to get to, how long ... to reach, take to get to, take ... to get to, drive time,
          distance between, distance from, distance to
        hints: distance, how long ... get there
        examples:
          - How long is the drive between Graz and Maribor?
          - How many kilometres is it from here to the border?
          - How much time should I allow to get to the venue by bus?
          - 开车过去大概几分钟
    itineraries:
      trip-plan:
        description: Plan a trip with several stops or days
        difficulty: 4
        keywords: >-
          itinerary, day trip, day plan, 行程, 攻略, 日游, itinerario, reiseplan, 旅程, plan ... days in,
          plan ... itinerary
        hints: plan a trip, plan my trip, tour, road trip
        examples:
          - Plan three days in Kyoto with museums, one hike and a hotel near the station
          - Put together a week through Andalusia by train
          - Lay out a day by day schedule for our visit, with restaurants
          - 帮我安排成都四天三晚怎么玩
    decisions:
      comparison:
        description: Compare ways to travel or places to go
        difficulty: 3
        keywords: fly or, train or, drive or, bus or, or fly, or drive, or take the, 还是坐, 还是飞机, 哪个划算, tren o, zug oder, train ou
        examples:
          - Is it cheaper to fly or take the train to Milan?
          - Compare driving with the coach for time and cost
          - Which is quicker at rush hour, a taxi or the metro?
          - 去西安坐高铁还是飞机合适
      feasibility:
        description: Whether a plan fits the time there is
        difficulty: 3
        keywords: make it to, enough time, make my connection, layover, in time for, when should i leave, 来得及, 赶得上, 几点出发, me da tiempo, schaffe ich
        examples:
          - If I land at four, can I still catch the last ferry?
          - Is fifty minutes enough time to change trains in Basel?
          - When must I set off to be at the airport by six?
          - 五点下班还来得及赶七点的航班吗
    bookings:
      flight:
        description: Find or book a flight
        difficulty: 2
        keywords: >-
          flight, fly, airfare, air ticket, 机票, 航班, 飞机, vuelo, un vol, vols, flug, flüge, 航空券,
          book ... flight, reserve ... flight, find ... flight, airplane, plane ticket,
          airline ticket, flying to, flying from, make ... flight reservation
        hints: one way, 1 way, round trip, roundtrip, plane
        examples:
          - Get me on a plane from Oslo to Lisbon on the 9th
          - I need to look up return fares for two, in economy
          - Can you search for a nonstop flight that leaves after work?
          - Reserve one way tickets to Nairobi
          - 订两张周五去昆明的机票
      train:
        description: Find or book a train
        difficulty: 2
        keywords: >-
          train, rail, railway, amtrak, eurostar, 火车, 高铁, 动车, 车票, tren, zug, bahn, tgv, 新幹線, 電車,
          book ... train, train ticket, find ... train, train time, next train, locomotive,
          make ... train reservation, train ride
        examples:
          - Buy me a seat on the early train to York
          - When does the last service for Utrecht leave?
          - I want a sleeper berth from Vienna to Venice
          - 查一下明早去南京的车次
      bus:
        description: Find or book a coach, bus or ferry
        difficulty: 2
        keywords: >-
          bus, buses, busses, coach, greyhound, ferry, 大巴, 客车, 轮渡, autobús, fernbus, autocar, バス,
          book ... bus, find ... bus, bus ticket, reserve ... bus, search ... bus, by bus,
          make ... bus reservation
        examples:
          - Are there seats left on an overnight coach to Krakow?
          - I'm going out of town and need bus tickets for three
          - Help me find a bus that leaves on the 4th
          - 去县城的长途汽车还有票吗
      hotel:
        description: Book a room
        difficulty: 2
        keywords: >-
          book a hotel, reserve a hotel, book me a hotel, hotel reservation, book a room,
          reserve a room, book a house, reserve a house, double room, 订房, 订酒店, 大床房, 标间, 入住,
          habitación, chambre, zimmer, book ... hotel, reserve ... hotel, book ... room,
          reserve ... room, reservation ... hotel, hotel booking, rent a house,
          book ... place to stay, book ... stay, make ... hotel reservation,
          making ... hotel reservation, reservation ... room
        hints: a room, suite
        examples:
          - Reserve two rooms at the Alder Lodge for three nights
          - I want to check in on Friday and leave on Monday
          - Book us a twin room with breakfast
          - 帮我订一间周六的双人房
      table:
        description: Book a table
        difficulty: 2
        keywords: >-
          a table, table for, book a restaurant, reserve a restaurant, book a spot, seats at,
          brasserie, tavern, gastropub, cafeteria, food court, food truck, taverna, 订位, 订座, 包间,
          una mesa, une table, tisch, book ... restaurant, book ... table, book ... pub, book ... bar,
          book ... bistro, book ... cafe, book ... diner, book ... spot, book ... steakhouse,
          book ... pizzeria, book ... dinner, book ... lunch, book ... brunch, book ... joint,
          book ... food, book ... bakery, reserve ... restaurant, reserve ... table, reserve ... pub,
          reserve ... bar, reserve ... bistro, reserve ... cafe, reserve ... diner, reserve ... spot,
          reserve ... steakhouse, reserve ... pizzeria, reserve ... dinner, reserve ... lunch,
          reserve ... brunch, reserve ... joint, reserve ... food, reserve ... bakery,
          reservation ... restaurant, restaurant reservation, dinner reservation, seating for,
          restaurant for 0, take reservation, accept reservation, want to eat at, like to eat at,
          make ... reservation, making ... reservation, book a reservation, reservation for,
          reservation at, reservations for, find a reservation, find a table, need a table, seats for,
          need a reservation, get a reservation, get reservations, need reservations,
          book ... tea house
        hints: party of, book ... people, book for, reservation
        examples:
          - Make a reservation for four at a highly rated restaurant in Maine
          - I need a table at a bar that serves oysters
          - Book the Blue Heron for six people on Sunday
          - I want to take three friends to a grill in Dayton at 7
          - Get five of us seated at the Copper Pot at eight
          - Book somewhere that serves tapas for me and my sister next week
          - Does that trattoria accept bookings, or is it walk-in?
          - Reserve a place for brunch for 7 people
          - 今晚六点留一张四人桌
      car-rental:
        description: Rent a car
        difficulty: 2
        keywords: >-
          rental car, car rental, rent a car, hire a car, car hire, cars available, available cars,
          租车, alquilar un coche, mietwagen, louer une voiture, レンタカー, rent ... car, renting ... car,
          rented ... car, car for rent, car to rent, book ... car, reserve ... car, need ... car,
          compact car, standard car, full size car, sized car, hatchback, rent ... vehicle,
          rent ... van, rent ... automobile, find ... car, make ... car reservation
        hints: a car, rent a, rental, suv, sedan
        examples:
          - I need a small automatic to pick up at the airport until Sunday
          - What vehicles can I rent in Faro next week?
          - Reserve a van for the 12th to the 15th
          - 想租一辆七座车用三天
      ride:
        description: Get a taxi or a shared ride
        difficulty: 2
        keywords: >-
          taxi, cab, uber, lyft, a ride, shared ride, rideshare, pick me up, 打车, 出租车, 叫车, 网约车, タクシー,
          book ... taxi, book ... cab, book ... uber, book ... ride, reserve ... uber, get ... uber,
          get ... cab, get ... taxi, call ... cab, call ... taxi, uber to, cab to, taxi to, ride to,
          cab ride, luxury ride, order ... taxi, order ... uber
        examples:
          - Send a driver to collect me from the clinic
          - Call me a cab big enough for five
          - I need a lift to the terminal at dawn
          - 叫一辆车送我去火车站
      change:
        description: Check, change or cancel a booking
        difficulty: 3
        keywords: >-
          my reservation, my booking, cancel my flight, change my flight, rebook, the reservation,
          dinner reservation for, cancel reservation, 改签, 退票, 取消预订, mi reserva, ma réservation,
          buchung, umbuchen, cancel ... reservation, confirm ... reservation, verify ... reservation,
          my ... reservation, cancel ... table, cancel my reservation, cancel the reservation,
          confirm my reservation, there is a reservation, get rid of ... reservation
        examples:
          - Move my flight to the day after and keep the same seat
          - We can't come tonight, so call off the table
          - Did my booking for Saturday go through?
          - 把明天的票改到下午
  live-information:
    weather:
      current:
        description: The weather now
        difficulty: 1
        keywords: >-
          weather, temperature, raining, snowing, humidity, humid, windy, degrees outside,
          air quality, 天气, 气温, 空气质量, qué tiempo, clima, météo, wetter, 天気, weather like,
          weather ... location, climate, wather, weathr, wind ... location
        hints: outside, wind, degrees
        examples:
          - What's it like out in Bergen right now?
          - Is it still pouring at the coast?
          - How cold is it up the mountain at the moment?
          - What is the weather doing at the moment?
          - 外面现在冷不冷
      forecast:
        description: The weather to come
        difficulty: 1
        keywords: >-
          forecast, weather forecast, weather tomorrow, weather be, rain, rainy, rainfall, snow,
          snowy, snowfall, snowstorm, sunny, cloudy, overcast, storm, stormy, blizzard, fog, foggy,
          hail, chilly, chillier, colder, warmer, hotter, freezing, temperate, be hot, be cold,
          be warm, it hot, it cold, it warm, get hot, get cold, get warm, umbrella, raincoat, 下雨, 下雪,
          预报, 带伞, 台风, lloverá, llover, pleuvoir, regnet, regnen, 雨が, sunscreen, the sun, sunshine,
          be windy, be humid, be like in, what will ... weather, need ... coat, need ... sweater,
          forecast ... location, forcast, how cold, how hot, how warm, should i wear, will it be like,
          it be cold
        hints: sunset, sunrise, jacket, cloud
        examples:
          - Will it stay dry in Cork over the weekend?
          - Is frost expected in the valley on Tuesday?
          - What will the weather be like in Quito in three days?
          - Should I take a coat when I go out tomorrow?
          - 后天会不会降温
    transport:
      traffic:
        description: Jams, closures and road conditions
        difficulty: 1
        keywords: >-
          traffic, congestion, roadworks, road closure, the roads, road conditions, 堵车, 路况, 拥堵, 封路,
          tráfico, embouteillage, bouchons, stau, 渋滞, traffic be, traffic like, traffic on,
          bumper to bumper, gridlock, traffic ... the way, traffic ... route
        hints: highway, freeway, commute, accident
        examples:
          - Is the ring road moving or at a standstill?
          - Any hold-ups between here and the bridge?
          - How bad is the traffic on the way into the centre?
          - 三环现在堵不堵
      status:
        description: Whether a flight or train runs on time
        difficulty: 1
        keywords: >-
          flight status, status of flight, delayed, on time, boarding, 晚点, 延误, 登机口, retraso, retard,
          verspätung, 遅延, status ... flight, when ... board, time ... board, flight ... land,
          flight ... delayed, flight ... on time, news on flight, when ... my flight,
          my flight ... arrive
        hints: my flight, my plane, my train
        examples:
          - Has flight LH441 landed yet?
          - Which gate does my flight leave from, and when do we board?
          - Is the 8:15 to Brighton running late?
          - 这趟车准点吗
    prices:
      exchange:
        description: Exchange rates for a trip
        difficulty: 1
        keywords: >-
          exchange rate, peso, yen, rupee, in euros, to euros, many euros, many dollars, 汇率,
          tipo de cambio, wechselkurs, taux de change, conversion rate, currency, usd, dollars in,
          dollar worth, euros to, pounds to, exchange ... dollars, convert ... dollars
        examples:
          - How many forints will 200 dollars buy me?
          - What is fifty pounds worth in Thai baht?
          - 一千块能换多少日元
  rules:
    travel-policies:
      entry:
        description: Visas, passports and vaccinations
        difficulty: 1
        keywords: >-
          visa to, visa for, travel visa, international visa, tourist visa, passport, vaccine,
          vaccination, vaccinated, immunization, 签证, 护照, 入境, visado, visum, ビザ, visa ... travel,
          visa ... needed, need ... visa, need ... shots, shots ... travel, shots before, shots for
        hints: a visa, shots, customs
        examples:
          - Can a Canadian enter Vietnam without applying first?
          - Which jabs are required before going to Ghana?
          - 去泰国要办什么手续
      baggage:
        description: What may be carried, and lost bags
        difficulty: 1
        keywords: >-
          luggage, baggage, suitcase, carry on, carryon, checked bag, my bag, 行李, 托运, equipaje,
          maleta, bagage, gepäck, handgepäck, 手荷物, carry ons, carry ... flight, find my luggage,
          lost ... luggage, lost ... bag
        examples:
          - How heavy may a cabin bag be on this airline?
          - My case never came out on the belt after the flight
          - 充电宝能带上飞机吗
      safety:
        description: Travel warnings and local rules
        difficulty: 1
        keywords: >-
          travel alert, travel advisory, travel advisories, travel warning, safe to travel,
          safe to visit, safe to go, low emission zone, 限行, 安全吗, 治安, es seguro, reisewarnung,
          alerts for, any alerts, be safe going, safe ... travel, safe ... visit, safely travel,
          travel alerts, travel ... be safe
        hints: dangerous, is it safe
        examples:
          - Has the government warned against going to the north of the country?
          - May I drive a diesel into the city centre?
          - 外地车牌周一能进城吗
    know-how:
      customs:
        description: General knowledge for a trip, such as plugs, time zones, tipping and packing
        difficulty: 0
        keywords: >-
          plug type, type of plug, kind of plug, adapter, converter, timezone, time zone, jet lag,
          tipping, to pack, 插头, 时差, 小费, propina, enchufe, trinkgeld, pourboire, plugs ... use,
          plugs look, plug ... need, type of socket, kind of socket, type of outlet, socket converter,
          plug converter, sort of plug
        hints: outlet
        examples:
          - Will my charger fit the wall in Switzerland?
          - Do people leave a tip for waiters in Korea?
          - What should I pack for a night on a sleeper?
          - 去高原要准备些什么
      phrases:
        description: How to say something abroad
        difficulty: 0
        keywords: >-
          translate, translation, word for, 怎么说, 翻译, cómo se dice, wie sagt man, comment dit-on,
          how ... you say, how ... i say, how ... they say, how to say, way to say
        hints: in french, in spanish, in german, in italian, in japanese, in chinese, in russian
        examples:
          - What is the polite way to ask for the bill in Greek?
          - Teach me how to say "two tickets" in Polish
          - 用日语问路该怎么讲
  application:
    control:
      navigation-settings:
        description: Change how the map or navigation app behaves
        difficulty: -1
        keywords: navigation voice, voice guidance, offline map, map view, satellite view, saved places, 导航语音, 离线地图, 收藏夹, mapa sin conexión, offline-karte, carte hors ligne
        examples:
          - Switch the map to night colours
          - Make the navigation voice quieter
          - Download the offline map of Sardinia to my phone
          - 把导航语音换成粤语
    notifications:
      alerts:
        description: Watch a fare or a journey, or tell somebody about a trip
        difficulty: -1
        keywords: >-
          fare alert, price alert, fare drops, travel notification, travel notice, 降价提醒, 到站提醒,
          alerta de precio, preisalarm, alerte prix, let ... bank know, tell ... bank,
          notify ... bank, inform ... bank, alert ... bank, notification ... bank, message ... bank,
          bank ... travel, bank ... traveling, contact ... bank, set ... travel alert,
          put ... travel alert
        examples:
          - Ping me when the fare to Athens falls below 90
          - Let my bank know that I will be in Peru for two weeks
          - Wake me one stop before I have to get off the train
          - 机票降价了就通知我
other:
  keywords: >-
    song, album, playlist, play, artist, radio, podcast, audiobook, track, tune, listen, soundtrack,
    movie, film, cinema, theatre, theater, showtime, tv show, trailer, video game, game, novel,
    the book, this book, book called, textbook, saga, chronicle, essay, out of 6, photograph,
    painting, concert, baseball, football, basketball, alarm, timer, reminder, remind, calendar,
    appointment, to do list, todo list, shopping list, email, inbox, text message, tweet, twitter,
    facebook, news, headline, bank account, account, balance, savings, credit, credit card, card,
    payment, bill, transfer, transaction, pin, apr, interest rate, routing, tax, taxes, salary,
    paycheck, 401k, insurance, stock, reward, spent, spend, pto, days off, day off, time off,
    vacation days, vacation time, vacation request, recipe, cook, bake, ingredient, calorie,
    nutrition, substitute, oven, fridge, takeaway, takeout, delivery, make coffee, light, lamp,
    thermostat, vacuum, volume, mute, smart plug, smart socket, wemo, turn on, turn off, my phone,
    tire, oil, mpg, mileage, my car, fuel, battery, engine, tank, apartment, bedroom, buy a house,
    dentist, doctor, therapist, psychologist, psychiatrist, dermatologist, salon, stylist, haircut,
    joke, define, definition, meaning, spell, coin, dice, your name, what time is it, current time,
    share my location, send my location, television, tv series, playing, showing, to hear, festival,
    place to live, counselor, visa card, voice, whisper, settings, instead of, freezer, expire,
    deliver, plug socket, a text, how much gas, enough gas, 歌, 音乐, 电影, 闹钟, 菜谱, 股票, 信用卡, 作业, 笑话, 代码,
    canción, receta, chanson, recette, lied, rezept, wecker, 音楽, jump start, apply ... visa card,
    talk to me in, speak to me in, speak in, turn ... socket, list of things to do, house to live,
    house to buy, vacation status, gps coordinates with, share ... coordinates,
    let ... know my location, ticket ... event, ticket ... game, ticket ... concert, musical,
    nutritional, meal suggestion, mastercard, set the temperature, movie house, rating value,
    rating of 0 points, give ... my location, tell ... my location, what time is it in,
    make for dinner, order me, request for vacation, vacation ... approved, checking account, new car,
    0 points, event, out of 0, find ... event, for ... event, events near, events in, car maintenance,
    jump ... car, days of vacation, vacation list, inform ... my current location, looking to rent,
    baths, bathrooms, know my location, see my gps, see my location, where i am located,
    knows where i am, send ... coordinates, give ... coordinates, food arrive, food ... delivered,
    take out, go bad, vacation ... request, request ... vacation, my vacation is, added to,
    do i need milk, refill, rating of 0 out, best rating, a rating of zero, change ... time zone,
    convert ... time, time ... timezone, rain forest, type of gas, my order, of vacation,
    a vacation request, tell ... where i am
  examples:
    - Give this novel a rating of four
    - Tell my sister where I am
    - Which cinema is showing it tonight?
    - Put on something mellow by a jazz trio
    - Add this one to my running mix
    - I'd give that paperback three stars
    - Find the series called Harbour Lights
    - Which films are showing nearby this evening?
    - I'm looking for a concert or a match to go to in Leeds on Friday
    - Can you get me tickets for the show on the 9th?
    - I need to find a dentist in my area
    - Help me search for a flat with two bedrooms to rent
    - Wake me at a quarter past six tomorrow morning
    - What have I got planned for next Tuesday?
    - Cancel everything on my schedule this afternoon
    - Book the conference room for a meeting with Dana
    - Tell Priya that I will call her back
    - Has anybody written to me since lunch?
    - How much is left in my current account?
    - I want to send forty dollars to my brother
    - Why did the shop refuse my card?
    - How long will it take for the new card to arrive?
    - How many vacation days can I still take this year?
    - How long should lentils simmer?
    - What could I make for dinner with leeks?
    - Is it safe to eat rice from three days ago?
    - Order a curry to my door
    - Where has my parcel got to?
    - Make the kitchen a little brighter
    - Set the temperature in the nursery to 20 degrees
    - When is the car due for a service?
    - What is nineteen percent of 340?
    - How many cups are there in a litre?
    - Who wrote the first dictionary?
    - Tell me about the history of chess
    - What is the population of Chile?
    - How far is the moon from the sun?
    - How do I get a wine stain out of a shirt?
    - What is the best way to learn the piano?
    - What day of the week is the 14th?
    - Do you know the time in Lima right now?
    - Are you a person or a program?
    - Where do you come from, and who built you?
    - Could you speak more slowly from now on?
    - Talk to me in Dutch
    - Sorry, say that one more time
    - That isn't what I meant at all
    - Yes, that would suit me fine
    - No, nothing more for now, thanks a lot
    - Either is okay, I don't mind which
    - Good morning, how is your day going?
    - Please check that and confirm it for me
    - I need some help with something
    - Can you show me what is available?
    - I would like to know more about it
    - Write a function that sorts a list in Python
    - 好的，多谢，没有别的事了
    - 帮我写一封请假邮件
    - 请问这道题的答案是什么
    - 你好，给我推荐一本小说
    - ¿Cuánto dinero me queda en la cuenta?
    - Quelle est la racine carrée de 81 ?
    - Wie spät ist es eigentlich?
    - 面白い話をしてください
