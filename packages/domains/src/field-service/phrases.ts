import { phrasebook } from "../kit/phrasebook.ts";

export const phrases = phrasebook(
  {
    job: {
      says: [
        "Please fit the new job at {customer} into tomorrow's routes.",
        "Can you find someone for the repair that {customer} has just logged?",
        "We have a breakdown at {customer} that nobody has been given yet.",
        "I have promised {customer} a visit, so please get their job onto a route.",
        "Would you dispatch the open ticket from {customer}, part and all?",
        "The manager of {customer} keeps ringing about their unscheduled job, so let's sort it.",
      ],
    },
    deadline: {
      says: [
        "Whatever the ticket says, the work has to be finished by {deadline}.",
        "They need it done by {deadline}, which is sooner than the system shows.",
        "I told them that we would be packed up by {deadline}.",
        "An inspector comes at {deadline}, and the repair must be complete by then.",
      ],
    },
    order: {
      says: [
        "Their purchase order is {order}.",
        "Put it against purchase order {order}.",
        "They have sent over purchase order number {order}.",
        "The PO number is {order}.",
      ],
      ask: {
        topic: "the purchase order number",
        keywords: ["purchase", "order", "number", "reference"],
        question: "What is the customer's purchase order number?",
      },
    },
  },
  [
    "They are one of our oldest accounts.",
    "Their contract is up for renewal next month.",
    "Shuffle other work about if you have to.",
    "You may rearrange the other routes.",
    "I do not mind who goes.",
    "Parking there is said to be easy.",
    "The last visit took about three hours, but that was a bigger fault.",
    "I will be in meetings for the rest of the day.",
  ],
);
