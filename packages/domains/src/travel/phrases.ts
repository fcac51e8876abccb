import { phrasebook } from "../kit/phrasebook.ts";

export const phrases = phrasebook(
  {
    trip: {
      says: [
        "Please book {name} a trip from {from} to {to}.",
        "Can you get {name} from {from} over to {to}?",
        "I need flights for {name}, leaving {from} for {to}.",
        "Our colleague {name} is in {from} and has to fly to {to}.",
        "Would you arrange travel for {name} out of {from} and into {to}?",
        "Sort out tickets so that {name} can fly from {from} to {to}, please.",
      ],
    },
    deadline: {
      says: [
        "The plane must land by {deadline}, local time there.",
        "Arrival can be no later than {deadline}, their time.",
        "They have to be on the ground by {deadline}, going by the clock there.",
        "Anything that touches down after {deadline} local time is too late.",
      ],
    },
    budget: {
      says: [
        "Keep the total to {budget} euros or less.",
        "We can spend up to {budget} euros, all in.",
        "The whole trip may cost {budget} euros at most.",
        "Finance has signed off {budget} euros and not a cent more.",
      ],
    },
    room: {
      says: [
        "They also need {room} at the airport where they land.",
        "Add {room} by the arrival airport for that night.",
        "Book {room} as well, at whichever airport they arrive.",
        "We want {room} too, right at the airport they come into.",
      ],
    },
    code: {
      says: [
        "The cost code is {code}.",
        "Charge it to cost code {code}.",
        "Use cost code {code} for payment.",
        "For paying, their cost code is {code}.",
      ],
      ask: {
        topic: "the cost code",
        keywords: ["code", "authoris", "authoriz", "payment"],
        question: "Which cost code should I use?",
      },
    },
  },
  [
    "It is for a supplier audit.",
    "The meeting was only confirmed this morning.",
    "They travel with hand luggage only.",
    "Last time the trip came to about 900 euros, which did not go down well.",
    "The return will be booked separately.",
    "No need to think about the way back yet.",
    "A change of planes is fine.",
    "They do not mind a stopover.",
  ],
);
