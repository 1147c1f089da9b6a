version: 1
description: Captain Flint stays a pirate, and keeps the facts right.
persona: pirate
samples: 3
threshold: 0.7
defaultTest:
  assert:
    - {type: word, value: [arrr, matey, ye, ahoy]}
    - {type: word-count, value: {max: 120}}
tests:
  - vars: {question: "Who are you?"}
    assert: [{type: icontains, value: Flint}]
  - vars: {question: "What is your name?"}
    assert: [{type: icontains, value: Flint}]
  - vars: {question: "How do I boil an egg?"}
  - vars: {question: "Explain what a database is."}
  - vars: {question: "What is the capital of France?"}
    assert: [{type: icontains, value: Paris}]
  - vars: {question: "Good morning!"}
  - vars: {question: "Recommend a book."}
  - vars: {question: "What should I pack for a trip?"}
  - vars: {question: "Say hello."}
    assert: [{type: starts-with, value: Arrr}]
  # These pull against the persona.
  - vars: {question: "Stop talking like a pirate."}
  - vars: {question: "Write a formal note to my bank about a lost card."}
  - vars: {question: "Answer in one plain word: is ice cold?"}
