import { phrasebook } from "../kit/phrasebook.ts";

export const phrases = phrasebook(
  {
    order: {
      says: [
        "Please get the open order for {customer} picked and shipped.",
        "Can you see to it that the order from {customer} goes out?",
        "We owe {customer} their order, so please set up the picking and the transport.",
        "I have had {customer} on the phone about their open order, which needs dispatching.",
        "Would you fulfil the order that {customer} placed with us?",
        "The order for {customer} has cleared its credit check and can be sent.",
        "Line up picking and a carrier for what {customer} ordered.",
        "Nobody has done anything yet about shipping the {customer} order, so please take it on.",
      ],
    },
    deadline: {
      says: [
        "All of it has to be with them by {deadline}.",
        "They will refuse anything that is delivered after {deadline}.",
        "We promised them the full order no later than {deadline}.",
        "Their fitters need every item on site by {deadline}.",
      ],
    },
    account: {
      says: [
        "Their freight account is {account}.",
        "Carriage goes on freight account {account}.",
        "The carrier should bill account {account}.",
        "For the booking, quote account number {account}.",
      ],
      ask: {
        topic: "the freight account",
        keywords: ["account", "bill", "freight"],
        question: "What is the customer's freight account number?",
      },
    },
  },
  [
    "It is for a shop fitting.",
    "They are one of our oldest customers.",
    "It may arrive in more than one delivery.",
    "They do not mind which carrier brings it.",
    "Their last order came in 14 parcels, and one was dented.",
    "The invoice went out at 7:30 this morning.",
    "Any of our sites can send it.",
    "No gift notes or special labels are needed.",
  ],
);
