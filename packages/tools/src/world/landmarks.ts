import { lazily } from "./data-files.ts";
import { fold } from "./fold.ts";

/** Model-written, and checked against no source: names, latitude and longitude. */
const ROWS = `Eiffel Tower/埃菲尔铁塔 48.858 2.294; Louvre/Louvre Museum/卢浮宫 48.861 2.336; Notre Dame/巴黎圣母院 48.853 2.350;
  Arc de Triomphe/凯旋门 48.874 2.295; Montmartre/Sacre Coeur/蒙马特 48.887 2.343; Gare du Nord/巴黎北站 48.881 2.355; Gare de Lyon 48.844 2.374;
  Colosseum/斗兽场 41.890 12.492; Trevi Fountain/许愿池 41.901 12.483; Pantheon/万神殿 41.899 12.477; Vatican/Vatican Museums 41.904 12.455;
  Spanish Steps 41.906 12.483; Trastevere 41.889 12.470; Termini/Roma Termini 41.901 12.502; Uffizi/Ponte Vecchio 43.768 11.254;
  Rialto Bridge 45.438 12.336; St Mark's Square/圣马可广场 45.434 12.338; Milan Cathedral/米兰大教堂 45.464 9.192;
  Big Ben/大本钟 51.501 -0.125; Buckingham Palace/白金汉宫 51.501 -0.142; British Museum/大英博物馆 51.519 -0.127; London Eye/伦敦眼 51.503 -0.120;
  Tower Bridge/伦敦塔桥 51.506 -0.075; Tower of London 51.508 -0.076; King's Cross 51.531 -0.123; Trafalgar Square 51.508 -0.128;
  Covent Garden 51.512 -0.123; Edinburgh Castle 55.949 -3.200; Brandenburg Gate/勃兰登堡门 52.516 13.378; Alexanderplatz 52.522 13.413;
  Marienplatz/玛利亚广场 48.137 11.575; Cologne Cathedral/科隆大教堂 50.941 6.958; Sagrada Familia/圣家堂 41.404 2.174; Park Guell 41.414 2.153;
  La Rambla/Las Ramblas 41.381 2.173; Camp Nou 41.381 2.123; Prado/Prado Museum 40.414 -3.692; Puerta del Sol 40.417 -3.703; Alhambra 37.176 -3.588;
  Belem Tower 38.692 -9.216; Rijksmuseum 52.360 4.885; Dam Square 52.373 4.893; Anne Frank House 52.375 4.884; Grand Place 50.847 4.352;
  Charles Bridge/查理大桥 50.086 14.411; Prague Castle/布拉格城堡 50.091 14.401; Schonbrunn/Schonbrunn Palace/美泉宫 48.185 16.312;
  Stephansplatz/Stephansdom 48.208 16.373; Acropolis/雅典卫城 37.972 23.726; Hagia Sophia 41.009 28.980; Times Square/时代广场 40.758 -73.986;
  Empire State Building/帝国大厦 40.748 -73.986; Sydney Opera House/悉尼歌剧院 -33.857 151.215; Tokyo Tower/东京塔 35.659 139.745;
  Shinjuku/新宿 35.690 139.700; Shibuya/涩谷 35.659 139.701; Forbidden City/故宫 39.916 116.391; Tiananmen/天安门 39.907 116.391;
  Summer Palace/颐和园 39.999 116.268; Temple of Heaven/天坛 39.882 116.407; Bund/外滩 31.240 121.486; West Lake/西湖 30.247 120.145`;

const byName = lazily(() => {
  const entries = ROWS.split(/;\s+/).flatMap((row) => {
    const [, written = "", lat, lon] = /(.+) (\S+) (\S+)/.exec(row) ?? [];
    const names = written.split("/");
    const spot = { type: "point", name: names[0], lat: Number(lat), lon: Number(lon) } as const;
    return names.map((name) => [fold(name), spot] as const);
  });
  return new Map(entries);
});

/** A famous sight or square, as a point to start from or to search around. */
export const landmarkNamed = (name: string) => byName().get(fold(name));
