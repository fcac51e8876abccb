import { describe, expect, it } from "vitest";
import { cleanText } from "./clean-rows.ts";
import { isJunk } from "./is-junk.ts";

describe("redaction", () => {
  it.each([
    ["mail it to j.o'neil+trip@mail.example.co.uk.", "mail it to [email]."],
    ["邮箱是li_wei@example.cn谢谢", "邮箱是[email]谢谢"],
    ["ａｎａ＠ｅｘａｍｐｌｅ．ｃｏｍ now", "[email] now"],
    ["write to ana@exam\u200bple.com", "write to [email]"],
    ["ring +44 20 7946 0958 at 9", "ring [phone] at 9"],
    ["use +1 (202) 555-0143.", "use [phone]."],
    [
      "it is (202) 555-0143, or 202.555.0143, or 2025550143",
      "it is [phone], or [phone], or [phone]",
    ],
    ["call me at 555-0143", "call me at [phone]"],
    ["try 020 7946 0958 or 07700 900123 or 01 99 00 12 34", "try [phone] or [phone] or [phone]"],
    ["我的手机13800138000，座机010-55550143", "我的手机[phone],座机[phone]"],
    ["pay with 4111 1111 1111 1111 12/29", "pay with [card] 12/29"],
    ["4111-1111-1111-1112 or 378282246310005 or 3782 822463 10005", "[card] or [card] or [card]"],
    ["my passport number is X1234567 and I fly at 9", "my passport number is [id] and I fly at 9"],
    ["SSN 078-05-1120", "SSN [id]"],
    ["用11010519491231002X订票", "用[id]订票"],
    ["refund to GB82 WEST 1234 5698 7654 32 today", "refund to [id] today"],
    ["to gb82 west 1234 5698 7654 32 and then", "to [id] and then"],
    ["BE68-5390-0754-7034 FOR ME or no9386011117947", "[id] FOR ME or [id]"],
    ["travelling on X1234567, NI QQ 12 34 56 C", "travelling on [id], NI [id]"],
    ["see /find?to=ana%40example.com", "see /find?to=[email]"],
    ["a taxi, password: tulip, now", "a taxi, password: [secret], now"],
    ["my password is darling", "my password is [secret]"],
    ["My password is sunshine. Book it", "My password is [secret]. Book it"],
    [
      "the password for my rail account is Tr0ub4dor&3!",
      "the password for my rail account is [secret]",
    ],
    [
      "my password is wrong, the password is p@ss",
      "my password is wrong, the password is [secret]",
    ],
    ['{"dbPassword": "two words"} DB_PASSWORD=x9', '{"dbPassword": [secret]} DB_PASSWORD=[secret]'],
    ["log in as ana with password tulip99 please", "log in as ana with password [secret] please"],
    ["change my wifi password to marigold", "change my wifi password to [secret]"],
    ["use tulip99 as my password", "use [secret] as my password"],
    ["passphrase: correct horse battery staple, thanks", "passphrase: [secret], thanks"],
    [
      "my PIN is 4 8 2 1, cvv 123, door code: 9981",
      "my PIN is [secret], cvv [secret], door code: [secret]",
    ],
    [
      "API key = a1b2c3d4 and token is qwertyuiopasdfghj",
      "API key = [secret] and token is [secret]",
    ],
    ["我的密码是abc123，帮我订票，验证码884213", "我的密码是[secret],帮我订票,验证码[secret]"],
    ["My name is Ana de la Cruz and I need a cab", "My name is [name] and I need a cab"],
    ["my name is ana lee can you help", "my name is [name] can you help"],
    ["a table under the name Okafor at 8", "a table under the name [name] at 8"],
    ["我叫王小明，我住在朝阳区建国路88号", "我叫[name],我住在[address]"],
    ["I live at 12 Elm Tree Road, flat 3, Leeds", "I live at [address], Leeds"],
    [
      "date of birth: 4 May 1980, flying 5 May 2027",
      "date of birth: [birthday], flying 5 May 2027",
    ],
  ])("hides what is personal in %s", (raw, clean) => {
    expect(cleanText(raw)).toBe(clean);
  });

  it.each([
    "flights BA2490, UA 1523 and CA1831, or train G1234",
    "on 2026-03-14 at 10:45, 14.03.2026, 03/14/2026 or 20260314",
    "from 2026-03-14 2026-03-21 or 03-14-2026 0900-1700",
    "under $1,299.99, 1 200 000 dong, 2500000000 VND or $2500000000",
    "a budget of 1000-2000 or 300 400 500",
    "near 48.8583701,2.2944813 or +40.712776, -74.005974 or 39.9042 116.4074",
    "trains at 0615 0730 0845 or 1015 1130 1245 1400",
    "1600 Pennsylvania Avenue, 20500-0003",
    "my passport is 2027-01-31 at its end",
    "I forgot my password",
    "my password is giving me trouble",
    "what is the wifi password at the hotel",
    "my password is not working, and the new password was rejected",
    "Forgot password: how do I reset my password to get in?",
    "is the PIN 4 digits? My pin is blocked",
    "drop a pin: 48.8584,2.2945 or a pin at 1600 Main Street",
    "a subway token is 2.75, and the secret is timing",
    "酒店的wifi密码是多少",
    "帮我叫一辆车,我叫了外卖",
    "my name is misspelled on the ticket",
    "flight ba24 leaves from gate 1042 today",
  ])("leaves %s alone", (text) => {
    expect(cleanText(text)).toBe(text);
  });
});

it("normalises widths, quotes, spaces and colour codes", () => {
  expect(cleanText("\u001b[32m Ｗhat’s\u00a0on\r\nin Ko\u0308ln\u001b[0m ")).toBe(
    "What's on in Köln",
  );
});

it("tells junk from short queries in any script", () => {
  const junk = [
    "null",
    "N/A",
    "???",
    "xxxx",
    "12345",
    "👍",
    "https://example.com/a",
    "<br>",
    "[email]",
  ];
  const queries = [
    "天气",
    "taxi",
    "طقس دبي",
    "test centres near me",
    "none of the trains run?",
    "A4 jam",
  ];
  expect([...junk, ...queries].filter(isJunk)).toEqual(junk);
});
