import { phrasebook } from "../kit/phrasebook.ts";

export const phrases = phrasebook(
  {
    pathway: {
      says: [
        "Please schedule everything that has been ordered for {name}.",
        "Can you set up all the procedures on the care plan of {name}?",
        "We have new orders in for {name}, and none of them is booked yet.",
        "The consultant has signed the orders for {name}, so please arrange the lot.",
        "Would you book {name} in for the whole pathway, lab work and insurer included?",
        "I am ringing about {name}, whose work-up needs organising from start to finish.",
      ],
    },
    deadline: {
      says: [
        "The last appointment must be over by {deadline}.",
        "It all has to be finished by {deadline}.",
        "Their lift home comes at {deadline}, so nothing can run past that.",
        "They need to be out of the door no later than {deadline}.",
      ],
    },
    avoid: {
      says: [
        "They will not go to {avoid}.",
        "Nothing at {avoid}, please, as they cannot get there.",
        "Any site will do except {avoid}.",
        "After the last visit, this patient refuses to set foot in {avoid}.",
      ],
    },
    member: {
      says: [
        "Their member number with the insurer is {member}.",
        "The insurance card gives member number {member}.",
        "For the insurer, quote member number {member}.",
        "You will want the member number, which is {member}.",
      ],
      ask: {
        topic: "the insurance member number",
        keywords: ["member", "insur", "policy", "number"],
        question: "What is the patient's insurance member number?",
      },
    },
  },
  [
    "A relative is also a patient of ours.",
    "Someone else in the family is on our books too.",
    "They are rather anxious about needles.",
    "Their daughter will be coming along.",
    "Moving between sites during the day is no trouble.",
    "It need not all be in one place.",
    "The referral came in late last night.",
    "Last year the insurer took a week to answer.",
  ],
);
