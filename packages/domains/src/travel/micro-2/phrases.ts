import { phrasebook } from "../../kit/phrasebook.ts";

export const phrases = phrasebook(
  {
    origin: {
      says: [
        "Book a flight from {from} for at most {budget}.",
        "Get a flight from {from} for up to {budget}.",
        "I have {budget} for a flight from {from}.",
        "I can pay {budget} to fly from {from}.",
        "Fly me out of {from} for {budget} or less.",
        "Out of {from} please, for {budget} at most.",
      ],
    },
    destination: {
      says: ["I am going to {to}.", "It is to {to}.", "Take me to {to}.", "I must get to {to}."],
      ask: { topic: "where I am going", keywords: ["where", "destination"], question: "Where to?" },
    },
    deadline: {
      says: ["Land by {by}.", "Arrive by {by}.", "I am due at {by}.", "No later than {by}."],
    },
  },
  [],
);
