import { phrasebook } from "../kit/phrasebook.ts";

export const phrases = phrasebook(
  {
    load: {
      says: [
        "Please hire vehicles for {seats} people and {cargo} kg of kit.",
        "We are a crew of {seats} with {cargo} kg of gear, and we need wheels.",
        "I need transport for a group of {seats}, plus {cargo} kg of equipment.",
        "Can you rent enough to move {cargo} kg of cases and {seats} of us?",
        "Our team of {seats} is going on the road with {cargo} kg of luggage and needs vehicles.",
        "Would you sort out rentals for a party of {seats} carrying {cargo} kg?",
      ],
    },
    pickup: {
      says: [
        "We collect everything from the {pickup} branch at {time}.",
        "It all has to be waiting at {pickup} by {time}.",
        "We set off from the branch in {pickup} at {time}.",
        "Have the lot ready at the {pickup} branch no later than {time}.",
      ],
    },
    zone: {
      says: [
        "Every vehicle will be driving into {zone}.",
        "The venue is inside {zone}, and we all drive right up to it.",
        "Our route takes the whole convoy through {zone}.",
        "All of us have to get into {zone} on the way.",
      ],
    },
    dropOff: {
      says: [
        "We hand them back at {returnTo}.",
        "It is one way, ending at the {returnTo} branch.",
        "The drop-off is in {returnTo}.",
        "We will leave everything at the branch in {returnTo}.",
      ],
    },
    budget: {
      says: [
        "Stay within {budget} euros, fees included.",
        "I have {budget} euros for this, all told.",
        "The total may not pass {budget} euros.",
        "Purchasing has capped it at {budget} euros.",
      ],
    },
    order: {
      says: [
        "The purchase order number is {order}.",
        "Put it on purchase order {order}.",
        "Our order number is {order}.",
        "For billing, quote order number {order}.",
      ],
      ask: {
        topic: "the purchase order number",
        keywords: ["order", "number", "billing", "purchase"],
        question: "What is the purchase order number?",
      },
    },
  },
  [
    "Any mix of vehicles will do.",
    "We do not all have to ride together.",
    "Last year we took 20 people, but the team is smaller now.",
    "The last hire came to 1500 euros, and I am still hearing about it.",
    "It is for a trade fair.",
    "Nobody minds who drives what.",
    "We are taking the train home.",
    "Hotels are already taken care of.",
  ],
);
