import { phrasebook } from "../kit/phrasebook.ts";

export const phrases = phrasebook(
  {
    trip: {
      says: [
        "Please drive us from {from} to {to}.",
        "We are all set in {from}, so take us over to {to}.",
        "I need to get from {from} to {to} today.",
        "Can you run me up to {to} from here in {from}?",
        "Next stop is {to}, leaving {from} now.",
        "Get the car out of {from} and across to {to}, please.",
      ],
    },
    deadline: {
      says: [
        "We have to be there by {deadline}.",
        "I cannot arrive any later than {deadline}.",
        "My appointment means arriving by {deadline}.",
        "They lock the gate at {deadline}, so we must be in by then.",
      ],
    },
    reserve: {
      says: [
        "Arrive with at least {percent}% in the battery.",
        "There is nowhere to plug in at that end, so I want {percent}% or more left.",
        "Keep {percent}% of the battery for when we get there.",
        "The battery must still show {percent}% or better when we park.",
      ],
    },
    card: {
      says: [
        "The charging card's number is {card}.",
        "For charging, use card {card}.",
        "My card for the chargers is number {card}.",
        "If a charger wants a card number, it is {card}.",
      ],
      ask: {
        topic: "the charging card's number",
        keywords: ["card", "number", "account", "payment"],
        question: "What is the charging card's number?",
      },
    },
  },
  [
    "Any road is fine by me.",
    "I do not mind which way we go.",
    "Last time we got there with 4%, which was no fun.",
    "My brother does it in two hours, but he drives a diesel.",
    "I have some calls to make on the way.",
    "I could do with a coffee whenever we stop.",
    "The way back is not until next week.",
    "The dog is coming too.",
  ],
);
