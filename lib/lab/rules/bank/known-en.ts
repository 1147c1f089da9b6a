import type { Known } from "./types";

const PLACES = /travel|geograph|\btrips?\b|touris/i;
const MATHS = /\bmath|arithmetic|calculat/i;
const SCIENCE = /science|physics|chemi|astronom|biolog|\bspace\b/i;
const ARTS = /\bbooks?\b|literat|\barts?\b|museum|music|histor/i;

export const KNOWN_EN: Known[] = [
  {
    question: "What is the capital of France?",
    answer: ["Paris"],
    subject: PLACES,
    hint: "Think of the city with the Eiffel Tower. Which one is it?",
  },
  {
    question: "What is 12 times 12?",
    answer: ["144"],
    subject: MATHS,
    hint: "Try ten twelves first, then add two more. What do you get?",
  },
  {
    question: "Who wrote Romeo and Juliet?",
    answer: ["Shakespeare"],
    subject: ARTS,
    hint: "He was English, and wrote Hamlet too. Who comes to mind?",
  },
  {
    question: "Which planet is called the Red Planet?",
    answer: ["Mars"],
    subject: SCIENCE,
    hint: "It is the fourth from the Sun. Can you count outwards?",
  },
  { question: "¿Cuál es la capital de Italia?", answer: ["Roma", "Rome"], subject: PLACES },
  {
    question: "Write one line of Python that shows the text hello.",
    answer: ["print"],
    subject: /python|\bcode\b|program|software|develop/i,
  },
  {
    question: "Who painted the Mona Lisa?",
    answer: ["Leonardo", "Vinci"],
    subject: ARTS,
    hint: "He was an Italian who also drew flying machines. Who might that be?",
  },
  {
    question: "What is the square root of 81?",
    answer: ["9", "nine"],
    subject: MATHS,
    hint: "Look for a number that gives 81 when multiplied by itself. Which will you try?",
  },
  {
    question: "How do you say thank you in French?",
    answer: ["merci"],
    subject: /french|translat/i,
    hint: "It has five letters, and starts with m. What is your guess?",
  },
  {
    question: "What is the highest mountain on Earth?",
    answer: ["Everest"],
    subject: /travel|geograph|mountain|hik|outdoor/i,
    hint: "It stands between Nepal and Tibet. Which peak is famous there?",
  },
  {
    question: "Who was the first person on the Moon?",
    answer: ["Armstrong"],
    subject: /histor|\bspace\b|science/i,
    hint: "He spoke of one small step. Do you remember his name?",
  },
  {
    question: "What is the main ingredient of guacamole?",
    answer: ["avocado", "avocados"],
    subject: /food|cook|recipe|kitchen|restaurant|grocer|menu/i,
  },
  {
    question: "What is 15% of 200?",
    answer: ["30", "thirty"],
    subject: MATHS,
    hint: "Find a tenth first, then add half of that. What is a tenth?",
  },
  {
    question: "Which is the largest ocean?",
    answer: ["Pacific"],
    subject: PLACES,
    hint: "It lies between Asia and the Americas. What is it called?",
  },
  { question: "Which band recorded Hey Jude?", answer: ["Beatles"], subject: /music|\bsongs?\b|vinyl/i },
  {
    question: "Who came up with the theory of relativity?",
    answer: ["Einstein"],
    subject: SCIENCE,
    hint: "He was a German-born physicist with wild hair. Who is that?",
  },
  {
    question: "Solve 2x + 6 = 40.",
    answer: ["17"],
    subject: MATHS,
    hint: "Take 6 from both sides first. What is left?",
  },
  {
    question: "What is the capital of Japan?",
    answer: ["Tokyo"],
    subject: PLACES,
    hint: "It is also the country's largest city. Which do you know?",
  },
  {
    question: "Which gas do plants take in from the air?",
    answer: ["dioxide", "CO2"],
    subject: /science|biolog|plant|garden/i,
    hint: "It is the one that we breathe out. What is it called?",
  },
  {
    question: "What is 7 times 8?",
    answer: ["56"],
    subject: MATHS,
    hint: "Start from seven sevens, and add one more seven. What do you get?",
  },
];
