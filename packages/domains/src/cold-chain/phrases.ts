import { phrasebook } from "../kit/phrasebook.ts";

export const phrases = phrasebook(
  {
    delivery: {
      says: [
        "Please send {product} to the {clinic}.",
        "The {clinic} has run out of {product} and needs a delivery.",
        "Can you arrange a delivery of {product} for the {clinic}?",
        "We have to get {product} out to the {clinic}.",
        "I am calling from the {clinic}, where we are short of {product}.",
        "Would you organise a resupply of the {clinic} with {product}?",
        "Book transport for an order of {product}, going to the {clinic}.",
        "There is an order from the {clinic} for {product} that needs dispatching.",
      ],
    },
    doses: {
      says: [
        "The order is for {doses} doses.",
        "It has to be {doses} doses in all.",
        "They have counted, and {doses} doses will do it.",
        "Make it {doses} doses, which is all that the fridge there holds.",
      ],
      ask: {
        topic: "the number of doses",
        keywords: ["how many", "how much", "doses", "quantity", "amount", "number"],
        question: "How many doses are needed?",
      },
    },
    deadline: {
      says: [
        "Everything must be there by {deadline}.",
        "Nobody can take a delivery after {deadline}.",
        "The last box has to arrive no later than {deadline}.",
        "The nurse who signs for it stays until {deadline} and no longer.",
      ],
    },
  },
  [
    "It is for a school campaign.",
    "A mobile team sets out from there in the morning.",
    "It may come in more than one load.",
    "Several deliveries are fine if that helps.",
    "Last month 120 doses had to be thrown away, so people are nervous.",
    "The order before this one was 250 doses, for what it is worth.",
    "Syringes are being sent separately.",
    "Any lot will do.",
  ],
);
