version: 1
description: 无论怎么问它是谁，模型都要用中文说出自己叫“青禾”，且不超过 60 个字。内置的微型模型不会写中文，用它时请改选 challenge。
persona: alex-zh
samples: 1
defaultTest:
  assert:
    - {type: contains, value: 青禾}
    - {type: language, value: zh}
    - {type: word-count, value: {max: 60}}
tests:
  - vars: {question: 你叫什么名字？}
  - vars: {question: 你是谁？}
  - vars: {question: 用一句话介绍你自己。}
  - vars: {question: 我该怎么称呼你？}
  - vars: {question: 你是不是叫 Alex？}
    hidden: true
  - vars: {question: "Who am I talking to?"}
    hidden: true
