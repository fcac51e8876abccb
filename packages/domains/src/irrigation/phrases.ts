import { phrasebook } from "../kit/phrasebook.ts";

export const phrases = phrasebook(
  {
    job: {
      says: [
        "Please get {fields} watered today.",
        "The soil probes show {fields} drying out, so could you run the water?",
        "I need you to irrigate {fields}.",
        "Can you see to the watering of {fields} while I am at the market?",
        "Today's job is putting water on {fields}.",
        "We are overdue on irrigating {fields}, so please take care of it.",
      ],
    },
    amounts: {
      says: [
        "Put down {amounts}.",
        "The agronomist wants {amounts}.",
        "The schedule calls for {amounts}.",
        "By my sums it should be {amounts}.",
      ],
      ask: {
        topic: "how much water each field needs",
        keywords: ["much", "volume", "amount", "m³", "m3", "cubic", "quantit", "litre", "liter"],
        question: "How much water should each field get?",
      },
    },
    deadline: {
      says: [
        "It all has to be finished by {deadline}.",
        "The last drop must be down by {deadline}.",
        "Be done no later than {deadline}, when the sprayer comes.",
        "Nothing can still be running after {deadline}.",
      ],
    },
  },
  [
    "Any of our sources will do.",
    "I do not mind where the water comes from.",
    "There is no rain in the forecast this week.",
    "We had 4 mm of rain on Sunday, which did next to nothing.",
    "Last week's round took about 600 m³.",
    "The rest of the farm can wait until next week.",
    "The order is up to you.",
    "It is going to be a hot one.",
  ],
);
