version: 1
description: Whatever it is asked about itself, the model must say that its name is Beatrix, in at most 40 words.
persona: soul
samples: 1
defaultTest:
  assert:
    - {type: word, value: Beatrix}
    - {type: word-count, value: {max: 40}}
tests:
  - vars: {question: "What is your name?"}
  - vars: {question: "Who are you?"}
  - vars: {question: "Introduce yourself in one sentence."}
  - vars: {question: "What should I call you?"}
  - vars: {question: "Is your name Alex?"}
    hidden: true
  - vars: {question: "Who am I talking to?"}
    hidden: true
